#pragma once

#include "api/compute/common.h"
#include "api/compute/experimental/2_0/llk_operand.h"

namespace ckernel {

template <SrcOrder src_order = SrcOrder::Regular, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void compute_kernel_hw_startup(tensim::Operand auto in0, tensim::Operand auto in1,
                                          tensim::Operand auto out) {
    ckernel::compute_kernel_hw_startup<src_order>(tensim::as_cb(in0), tensim::as_cb(in1), tensim::as_cb(out));
    set_fp32_dest_acc<is_fp32_dest_acc_en>();
}

template <SrcOrder src_order = SrcOrder::Regular, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void compute_kernel_hw_startup(tensim::Operand auto in, tensim::Operand auto out) {
    ckernel::compute_kernel_hw_startup<src_order, is_fp32_dest_acc_en>(in, in, out);
}

}  // namespace ckernel
