#pragma once

#include "api/compute/common.h"
#include "api/compute/experimental/mul_reduce_scalar.h"
#include "api/compute/tile_move_copy.h"
#include "tensim/compute/forms.h"

namespace ckernel {

TENSIM_API void sum_reduce_scalar_init(uint32_t icb) { copy_init(icb); }

TENSIM_API void sum_reduce_scalar_tile(uint32_t icb, uint32_t ocb, uint32_t num_tiles, float scaler = 1.0f) {
    for (uint32_t i = 0; i < num_tiles; ++i) {
        copy_tile(icb, i, i);
    }
    tensim::sum_dest(TENSIM_SELF, icb, ocb, num_tiles, scaler, MATH_FIDELITY);
}

}  // namespace ckernel
