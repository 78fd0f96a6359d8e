#pragma once

#include "api/compute/common.h"
#include "api/compute/tile_move_copy.h"

namespace ckernel {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_DEPRECATED_IN_OLDER("`compute_kernel_hw_startup` and then `copy_init`")
TENSIM_API void unary_op_init_common(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    compute_kernel_hw_startup(icb, ocb);
    copy_init<is_fp32_dest_acc_en>(icb);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_DEPRECATED_IN_OLDER("`compute_kernel_hw_startup` and then `copy_init`")
TENSIM_API void init_sfpu(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    unary_op_init_common<is_fp32_dest_acc_en>(icb, ocb);
}

}  // namespace ckernel
