// As on the card, `split_acc` and `finalize` have no effect here.
#pragma once

#include "tensim/compute/few_rows.h"

namespace ckernel {

template <bool transpose = false, bool split_acc = false, bool dense_packing = false,
          bool fp32_dest_acc_en = DST_ACCUM_MODE, bool clear_src = true>
TENSIM_API void compressed_custom_mm_block_init(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t out_cb_id) {
    tensim::start_few_rows<fp32_dest_acc_en>(in0_cb_id, in1_cb_id, out_cb_id);
    TENSIM_CALL(in0_cb_id, tensim::form(transpose, false, dense_packing, clear_src), 0);
}

template <bool transpose = false, bool split_acc = false, bool dense_packing = false, bool clear_src = true>
TENSIM_API void compressed_custom_mm_block_init_short(uint32_t in0_cb_id, uint32_t /*in1_cb_id*/,
                                                      uint32_t /*out_cb_id*/) {
    TENSIM_CALL(in0_cb_id, tensim::form(transpose, false, dense_packing, clear_src), 0);
}

template <bool finalize = true>
TENSIM_API void compressed_custom_mm_block(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t base_address_meta,
                                           uint32_t dst_index, uint32_t kt_dim, uint32_t ct_dim = 1) {
    tensim::for_block(TENSIM_SELF, kt_dim * ct_dim, in0_cb_id, in1_cb_id, kt_dim, ct_dim, dst_index, base_address_meta,
                      0, 0);
}

TENSIM_API void compressed_custom_mm_block_unpack(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t base_address_meta,
                                                  uint32_t kt_dim, uint32_t ct_dim = 1) {
    tensim::for_block(TENSIM_SELF, kt_dim * ct_dim, in0_cb_id, in1_cb_id, kt_dim, ct_dim, 0, base_address_meta, 0, 0);
}

template <bool finalize = true>
TENSIM_API void compressed_custom_mm_block_math(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t base_address_meta,
                                                uint32_t dst_index, uint32_t kt_dim, uint32_t ct_dim = 1) {
    tensim::for_block(TENSIM_SELF, kt_dim * ct_dim, in0_cb_id, in1_cb_id, kt_dim, ct_dim, dst_index, base_address_meta,
                      0, 0);
}

template <bool dense_packing = false>
TENSIM_API void compressed_custom_mm_block_uninit() {
    TENSIM_CALL(dense_packing);
}

}  // namespace ckernel
