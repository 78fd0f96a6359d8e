#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/float32_input.h"

namespace ckernel {

TENSIM_API void digamma_tile_init() { TENSIM_CALL(); }

TENSIM_API void digamma_tile(uint32_t idst) { TENSIM_CALL(idst, tensim::kFloat32Input); }

}  // namespace ckernel
