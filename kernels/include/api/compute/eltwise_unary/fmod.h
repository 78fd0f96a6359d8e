#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void fmod_tile_init(uint32_t param0, uint32_t param1) { TENSIM_CALL(param0, param1); }
TENSIM_API void fmod_tile(uint32_t idst) { TENSIM_CALL(idst); }

}  // namespace ckernel
