#pragma once

#include "api/compute/pack_untilize.h"

namespace ckernel {

// A band that is one tile wide takes the ordinary path.
template <uint32_t full_ct_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void fast_untilize_init(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    static_assert(full_ct_dim > 0);
    if constexpr (full_ct_dim == 1) {
        pack_untilize_init<1, 1, is_fp32_dest_acc_en>(icb, ocb);
    } else {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, ocb, full_ct_dim);
    }
}

template <uint32_t full_ct_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void fast_untilize_init_skip_remap(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    static_assert(full_ct_dim > 0);
    if constexpr (full_ct_dim == 1) {
        pack_untilize_init_skip_remap<1, 1, is_fp32_dest_acc_en>(icb, ocb);
    } else {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, ocb, full_ct_dim);
    }
}

// As on the card, the ordinary path drops both indices.
template <uint32_t full_ct_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void fast_untilize_block(uint32_t icb, uint32_t ocb, uint32_t input_tile_index = 0,
                                    uint32_t output_tile_index = 0) {
    if constexpr (full_ct_dim == 1) {
        pack_untilize_block<1, 1, is_fp32_dest_acc_en>(icb, 1, ocb);
    } else {
        TENSIM_EACH(tile, full_ct_dim) {
            tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, input_tile_index + tile, ocb, full_ct_dim, tile, 0,
                                                   output_tile_index);
        }
    }
}

template <uint32_t full_ct_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void fast_untilize_uninit(uint32_t ocb) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ocb);
}

}  // namespace ckernel
