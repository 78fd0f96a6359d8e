#pragma once

#include "api/compute/common.h"
#include "api/compute/compute_kernel_api.h"

namespace ckernel {

TENSIM_API void add_rsqrt_tile_init() { TENSIM_CALL(); }

// The typed store gives the same bits as the plain one.
template <bool fast_and_approx = false, VectorMode vec_mode = VectorMode::RC, int ITERATIONS = 8,
          bool typed_bf16_store = false, uint32_t input_scale = 0x3F800000>
TENSIM_API void add_rsqrt_tile(uint32_t idst, uint32_t addend) {
    TENSIM_CALL(idst, fast_and_approx, vec_mode, ITERATIONS, input_scale, addend);
}

}  // namespace ckernel
