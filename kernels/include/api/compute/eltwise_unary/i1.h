#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/float32_input.h"

namespace ckernel {

TENSIM_API void i1_tile_init() { TENSIM_CALL(); }

TENSIM_API void i1_tile(uint32_t idst) { TENSIM_CALL(idst, tensim::kFloat32Input); }

}  // namespace ckernel
