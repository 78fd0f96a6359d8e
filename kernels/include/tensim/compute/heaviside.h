#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void heaviside_tile_init() { TENSIM_CALL(); }

TENSIM_API void heaviside_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

}  // namespace ckernel
