#pragma once

#include "api/compute/common.h"
#include "api/compute/experimental/2_0/llk_operand.h"

namespace ckernel::experimental {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reconfig_data_format_srca(tensim::Operand auto operand) {
    ckernel::set_fp32_dest_acc<is_fp32_dest_acc_en>();
    ckernel::reconfig_data_format_srca(tensim::as_cb(operand));
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reconfig_data_format_srcb(tensim::Operand auto operand) {
    ckernel::set_fp32_dest_acc<is_fp32_dest_acc_en>();
    ckernel::reconfig_data_format_srcb(tensim::as_cb(operand));
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_reconfig_data_format(tensim::Operand auto operand) {
    ckernel::set_fp32_dest_acc<is_fp32_dest_acc_en>();
    ckernel::pack_reconfig_data_format(tensim::as_cb(operand));
}

}  // namespace ckernel::experimental
