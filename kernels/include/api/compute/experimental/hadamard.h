#pragma once

#include "api/compute/common.h"
#include "api/compute/reconfig_data_format.h"

namespace ckernel {

template <bool normalize = true, bool fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void hadamard_h128_init(uint32_t /*in_cb_id*/, uint32_t h16_cb_id, uint32_t out_cb_id) {
    static_assert(!normalize || !fp32_dest_acc_en, "only 16-bit DEST can be normalized");
    TENSIM_CALL(h16_cb_id, MATH_FIDELITY != MathFidelity::LoFi, out_cb_id);
    tensim::dest_call<fp32_dest_acc_en>("compute_kernel_hw_startup"_call, h16_cb_id, h16_cb_id, out_cb_id);
    if constexpr (normalize) {
        tensim::call("hadamard_h128_init<normalize>"_call);
    }
}

template <bool normalize = true, bool fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void hadamard_h128_init_short(uint32_t /*in_cb_id*/, uint32_t h16_cb_id, uint32_t out_cb_id) {
    static_assert(!normalize || !fp32_dest_acc_en, "only 16-bit DEST can be normalized");
    reconfig_full_operand<SrcOrder::Regular>(h16_cb_id, h16_cb_id);
    TENSIM_CALL(h16_cb_id, MATH_FIDELITY != MathFidelity::LoFi);
    if constexpr (normalize) {
        tensim::call("hadamard_h128_init<normalize>"_call);
    }
    pack_reconfig_data_format<true>(out_cb_id);
}

template <bool normalize = true>
TENSIM_API void hadamard_h128_tile(uint32_t in_cb_id, uint32_t h16_cb_id, uint32_t in_tile_index,
                                   uint32_t h16_tile_index, uint32_t dst_index) {
    for (uint32_t pass = 0; pass < 2; ++pass) {
        TENSIM_CALL(h16_cb_id, MATH_FIDELITY != MathFidelity::LoFi, in_cb_id, in_tile_index, h16_tile_index, dst_index,
                    pass);
    }
    if constexpr (normalize) {
        tensim::call("hadamard_h128_tile<normalize>"_call, dst_index);
    }
}

// On Blackhole there is nothing to undo.
TENSIM_API void hadamard_h128_uninit() {}

}  // namespace ckernel
