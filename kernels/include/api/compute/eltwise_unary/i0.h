#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void i0_tile_init() { TENSIM_CALL(); }

TENSIM_API void i0_tile(uint32_t idst) { TENSIM_CALL(idst); }

}  // namespace ckernel
