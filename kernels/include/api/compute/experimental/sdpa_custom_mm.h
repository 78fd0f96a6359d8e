#pragma once

#include "tensim/compute/few_rows.h"

namespace ckernel {

TENSIM_API void sdpa_custom_mm_block_init_pack_short() { TENSIM_CALL(); }

template <bool transpose = false>
TENSIM_API void sdpa_custom_mm_block_init(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t out_cb_id,
                                          uint32_t ct_dim = 1) {
    tensim::start_few_rows<DST_ACCUM_MODE>(in0_cb_id, in1_cb_id, out_cb_id);
    TENSIM_CALL(in0_cb_id, transpose, ct_dim, true);
}

template <bool transpose = false, bool init_pack = true>
TENSIM_API void sdpa_custom_mm_block_init_short(uint32_t in0_cb_id, uint32_t /*in1_cb_id*/, uint32_t /*out_cb_id*/,
                                                uint32_t ct_dim = 1) {
    TENSIM_CALL(in0_cb_id, transpose, ct_dim, init_pack);
}

// `dst_index` counts rows of DEST.
template <bool read_transposed = false, uint32_t signal_granularity = 1, bool configure_mask_extent = false,
          uint32_t row_stride = 0>
TENSIM_API void sdpa_custom_mm_block(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t /*mask_cb_id*/,
                                     uint32_t in0_tile_index, uint32_t in1_tile_index, uint32_t dst_index,
                                     uint32_t kt_dim, uint32_t ct_dim = 1, bool mask_chunk = false) {
    static_assert(signal_granularity >= 1, "a signal stands for at least one tile");
    const bool strided = read_transposed && row_stride != 0 && row_stride != kt_dim;
    tensim::for_block(
        TENSIM_SELF, kt_dim * ct_dim, in0_cb_id, in1_cb_id, kt_dim, ct_dim, dst_index, in0_tile_index, in1_tile_index,
        tensim::form(mask_chunk, read_transposed, strided, signal_granularity < 16 ? signal_granularity : 16));
}

TENSIM_API void sdpa_custom_mm_block_uninit() { TENSIM_CALL(); }

}  // namespace ckernel
