#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void reconfig_data_format_srca(uint32_t srca_old_operand, uint32_t srca_new_operand) {
    TENSIM_CALL(srca_new_operand, srca_old_operand);
}

TENSIM_API void reconfig_data_format_srcb(uint32_t srcb_old_operand, uint32_t srcb_new_operand) {
    TENSIM_CALL(srcb_new_operand, srcb_old_operand);
}

TENSIM_API void reconfig_data_format_srca(uint32_t srca_new_operand) {
    reconfig_data_format_srca(tensim::abi::kNoCb, srca_new_operand);
}
TENSIM_API void reconfig_data_format_srcb(uint32_t srcb_new_operand) {
    reconfig_data_format_srcb(tensim::abi::kNoCb, srcb_new_operand);
}

template <SrcOrder src_order = SrcOrder::Regular>
TENSIM_API void reconfig_data_format(uint32_t icb0_old_operand, uint32_t icb0_new_operand, uint32_t icb1_old_operand,
                                     uint32_t icb1_new_operand) {
    if constexpr (src_order == SrcOrder::Regular) {
        reconfig_data_format_srca(icb0_old_operand, icb0_new_operand);
        reconfig_data_format_srcb(icb1_old_operand, icb1_new_operand);
    } else {
        reconfig_data_format_srca(icb1_old_operand, icb1_new_operand);
        reconfig_data_format_srcb(icb0_old_operand, icb0_new_operand);
    }
}

template <SrcOrder src_order = SrcOrder::Regular>
TENSIM_API void reconfig_data_format(uint32_t icb0_new_operand, uint32_t icb1_new_operand) {
    reconfig_data_format<src_order>(tensim::abi::kNoCb, icb0_new_operand, tensim::abi::kNoCb, icb1_new_operand);
}

// Only 32 x 32 tiles are modelled, so there is no tile shape to change.
template <bool is_tile_dim_reconfig_en = false>
TENSIM_API void pack_reconfig_data_format(uint32_t old_cb_id, uint32_t new_cb_id) {
    TENSIM_CALL(new_cb_id, old_cb_id);
}

template <bool is_tile_dim_reconfig_en = false>
TENSIM_API void pack_reconfig_data_format(uint32_t new_cb_id) {
    pack_reconfig_data_format<is_tile_dim_reconfig_en>(tensim::abi::kNoCb, new_cb_id);
}

}  // namespace ckernel
