#pragma once

#ifdef TRISC_MATH
#include "llk_operands.h"
#include "tensim/compute/llk.h"

template <bool is_fp32_dest_acc_en>
TENSIM_API void llk_math_hw_configure(uint32_t srca_operand, uint32_t srcb_operand) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, srca_operand, srcb_operand);
}

template <bool is_fp32_dest_acc_en>
TENSIM_API void llk_math_pack_sync_init() {
    TENSIM_CALL();
}

TENSIM_API void llk_math_reconfig_remap(bool remap_enable) { TENSIM_CALL(remap_enable); }
TENSIM_API void llk_math_wait_for_dest_available() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en>
TENSIM_API void llk_math_dest_section_done() {
    TENSIM_CALL();
}

template <bool is_fp32_dest_acc_en, bool skip_int8 = false>
TENSIM_API void llk_math_reconfig_data_format(uint32_t old_a, uint32_t new_a, uint32_t old_b, uint32_t new_b) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, old_a, new_a, old_b, new_b, skip_int8);
}

template <bool is_fp32_dest_acc_en, bool skip_int8 = false>
TENSIM_API void llk_math_reconfig_data_format(uint32_t new_a, uint32_t new_b) {
    llk_math_reconfig_data_format<is_fp32_dest_acc_en, skip_int8>(tensim::abi::kNoCb, new_a, tensim::abi::kNoCb, new_b);
}

template <bool is_fp32_dest_acc_en, bool skip_int8 = false>
TENSIM_API void llk_math_reconfig_data_format_srca(uint32_t old_cb, uint32_t new_cb) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, old_cb, new_cb, tensim::abi::kNoCb, tensim::abi::kNoCb,
                                           skip_int8);
}

template <bool is_fp32_dest_acc_en, bool skip_int8 = false>
TENSIM_API void llk_math_reconfig_data_format_srca(uint32_t new_cb) {
    llk_math_reconfig_data_format_srca<is_fp32_dest_acc_en, skip_int8>(tensim::abi::kNoCb, new_cb);
}

template <bool is_fp32_dest_acc_en, bool skip_int8 = false>
TENSIM_API void llk_math_reconfig_data_format_srcb(uint32_t old_cb, uint32_t new_cb) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, tensim::abi::kNoCb, tensim::abi::kNoCb, old_cb, new_cb,
                                           skip_int8);
}

template <bool is_fp32_dest_acc_en, bool skip_int8 = false>
TENSIM_API void llk_math_reconfig_data_format_srcb(uint32_t new_cb) {
    llk_math_reconfig_data_format_srcb<is_fp32_dest_acc_en, skip_int8>(tensim::abi::kNoCb, new_cb);
}
#endif
