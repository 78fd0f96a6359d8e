#pragma once

#include_next "api/compute/transpose.h"

namespace ckernel {

TENSIM_REMOVED("`compute_kernel_hw_startup` and then `transpose_init`")
TENSIM_API void transpose_wh_init(uint32_t icb, uint32_t ocb = 16) {
    compute_kernel_hw_startup(icb, ocb);
    transpose_init(icb);
}

TENSIM_RENAMED(transpose_wh_init_short, transpose_init)
TENSIM_RENAMED(transpose_wh_tile, transpose_tile)

}  // namespace ckernel
