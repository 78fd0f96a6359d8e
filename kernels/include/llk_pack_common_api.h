#pragma once

#ifdef TRISC_PACK
#include "llk_outputs.h"
#include "llk_pack_common.h"

template <bool is_fp32_dest_acc_en>
TENSIM_API void llk_pack_hw_configure(uint32_t pack_output) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, pack_output);
}

// Blackhole heeds neither the template arguments nor the CB.
template <bool is_fp32_dest_acc_en, PackMode pack_mode = PackMode::Default>
TENSIM_API void llk_pack_dest_init(uint32_t /*pack_output*/) {
    TENSIM_CALL();
}

TENSIM_API void llk_packer_wait_for_math_done() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en>
TENSIM_API void llk_pack_dest_section_done() {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF);
}

template <bool is_fp32_dest_acc_en>
TENSIM_API void llk_pack_reconfig_data_format(uint32_t old_output, uint32_t new_output) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, old_output, new_output, false);
}

template <bool is_fp32_dest_acc_en>
TENSIM_API void llk_pack_reconfig_data_format(uint32_t new_output) {
    llk_pack_reconfig_data_format<is_fp32_dest_acc_en>(tensim::abi::kNoCb, new_output);
}

TENSIM_API void llk_pack_relu_config(const ReluConfig& relu) { TENSIM_CALL(relu.get_mode(), relu.get_threshold()); }
TENSIM_API void llk_pack_reconfig_l1_acc(uint32_t enable) { TENSIM_CALL(enable); }
#endif
