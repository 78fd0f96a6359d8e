#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void remainder_tile_init(uint32_t param0, uint32_t param1) { TENSIM_CALL(param0, param1); }
TENSIM_API void remainder_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void remainder_tile_uint32_init() { TENSIM_CALL(); }
TENSIM_API void remainder_tile_uint32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

}  // namespace ckernel
