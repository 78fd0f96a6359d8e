#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void isinf_tile_init() { TENSIM_CALL(); }
TENSIM_API void isinf_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void isposinf_tile_init() { TENSIM_CALL(); }
TENSIM_API void isposinf_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void isneginf_tile_init() { TENSIM_CALL(); }
TENSIM_API void isneginf_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void isnan_tile_init() { TENSIM_CALL(); }
TENSIM_API void isnan_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void isfinite_tile_init() { TENSIM_CALL(); }
TENSIM_API void isfinite_tile(uint32_t idst) { TENSIM_CALL(idst); }

}  // namespace ckernel
