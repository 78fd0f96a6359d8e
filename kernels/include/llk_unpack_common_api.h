#pragma once

#ifdef TRISC_UNPACK
#include "llk_operands.h"
#include "llk_unpack_common.h"
#include "tensim/compute/llk.h"

template <bool is_fp32_dest_acc_en>
TENSIM_API void llk_unpack_hw_configure(uint32_t unpA_operand, uint32_t unpB_operand) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, unpA_operand, unpB_operand);
}

template <bool is_fp32_dest_acc_en>
TENSIM_API void llk_unpack_hw_configure(uint32_t operand) {
    llk_unpack_hw_configure<is_fp32_dest_acc_en>(operand, operand);
}

template <bool is_fp32_dest_acc_en, p_dim_stride_target target, bool skip_int8 = false>
TENSIM_API void llk_unpack_reconfig_data_format(uint32_t old_a, uint32_t new_a, uint32_t old_b, uint32_t new_b) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, old_a, new_a, old_b, new_b, target, skip_int8);
}

template <bool is_fp32_dest_acc_en, p_dim_stride_target target, bool skip_int8 = false>
TENSIM_API void llk_unpack_reconfig_data_format(uint32_t new_a, uint32_t new_b) {
    llk_unpack_reconfig_data_format<is_fp32_dest_acc_en, target, skip_int8>(tensim::abi::kNoCb, new_a,
                                                                            tensim::abi::kNoCb, new_b);
}

template <bool is_fp32_dest_acc_en, p_dim_stride_target target, bool skip_int8 = false>
TENSIM_API void llk_unpack_reconfig_data_format_srca(uint32_t old_cb, uint32_t new_cb) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, old_cb, new_cb, tensim::abi::kNoCb, tensim::abi::kNoCb, target,
                                           skip_int8);
}

template <bool is_fp32_dest_acc_en, p_dim_stride_target target, bool skip_int8 = false>
TENSIM_API void llk_unpack_reconfig_data_format_srca(uint32_t new_cb) {
    llk_unpack_reconfig_data_format_srca<is_fp32_dest_acc_en, target, skip_int8>(tensim::abi::kNoCb, new_cb);
}

template <bool is_fp32_dest_acc_en, p_dim_stride_target target, bool skip_int8 = false>
TENSIM_API void llk_unpack_reconfig_data_format_srcb(uint32_t old_cb, uint32_t new_cb) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, tensim::abi::kNoCb, tensim::abi::kNoCb, old_cb, new_cb, target,
                                           skip_int8);
}

template <bool is_fp32_dest_acc_en, p_dim_stride_target target, bool skip_int8 = false>
TENSIM_API void llk_unpack_reconfig_data_format_srcb(uint32_t new_cb) {
    llk_unpack_reconfig_data_format_srcb<is_fp32_dest_acc_en, target, skip_int8>(tensim::abi::kNoCb, new_cb);
}

TENSIM_API void llk_unpack_set_srcb_dummy_valid() { TENSIM_CALL(); }
#endif
