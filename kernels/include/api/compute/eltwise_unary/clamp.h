#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void clamp_tile_init() { TENSIM_CALL(); }

TENSIM_API void clamp_tile(uint32_t idst, uint32_t param0, uint32_t param1) { TENSIM_CALL(idst, param0, param1); }

TENSIM_API void clamp_tile_int32(uint32_t idst, uint32_t param0, uint32_t param1) { TENSIM_CALL(idst, param0, param1); }

}  // namespace ckernel
