#pragma once

#include "api/compute/common.h"
#include "llk_math_unary_datacopy_api.h"
#include "llk_unpack_A_api.h"

namespace tensim {

template <uint32_t kBlock, uint32_t kFull, bool kNarrow = false, uint32_t kColumns = 32, bool kDense = false>
constexpr uint32_t narrow_columns() {
    static_assert(kBlock <= (kDense ? 16 : 8), "a block has at most 8 tiles, or 16 if they are dense");
    static_assert(kFull % kBlock == 0, "block_ct_dim must divide full_ct_dim");
    static_assert(!kDense || (kBlock % 2 == 0 && !kNarrow), "dense tiles come in pairs, and have no narrow rows");
    static_assert(!kNarrow || (kColumns > 0 && kColumns < 32), "a narrow row has fewer values than a tile is wide");
    return kNarrow ? kColumns : 0;
}

}  // namespace tensim

namespace ckernel {

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_untilize_init(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    constexpr uint32_t kColumns = tensim::narrow_columns<block_ct_dim, full_ct_dim>();
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ocb, block_ct_dim, full_ct_dim, kColumns, false, icb);
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_untilize_init_skip_remap(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    constexpr uint32_t kColumns = tensim::narrow_columns<block_ct_dim, full_ct_dim>();
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ocb, block_ct_dim, full_ct_dim, kColumns, false, icb);
}

// As on the card, each of the `block_rt_dim` rounds takes the same tiles to the same place.
template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_untilize_block(uint32_t icb, uint32_t block_rt_dim, uint32_t ocb, uint32_t block_c_index = 0) {
    TENSIM_EACH(round, block_rt_dim) {
        TENSIM_EACH(tile, block_ct_dim) {
            tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ocb, block_ct_dim, full_ct_dim, block_c_index, 0, 0,
                                                   icb, tile);
        }
    }
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool narrow_row = false,
          uint32_t row_num_datums = TILE_C_DIM, bool dense = false, bool configure_remap = true,
          bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_untilize_dest_init(uint32_t ocb, uint32_t /*call_line*/ = 0) {
    constexpr uint32_t kColumns =
        tensim::narrow_columns<block_ct_dim, full_ct_dim, narrow_row, row_num_datums, dense>();
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ocb, block_ct_dim, full_ct_dim, kColumns, dense,
                                           configure_remap);
}

// Only the init heeds `narrow_row`, `row_num_datums` and `dense`.
template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool diagonal = false,
          bool narrow_row = false, uint32_t row_num_datums = TILE_C_DIM, uint32_t tile_dst_ct_offset = 0,
          bool dense = false>
TENSIM_API void pack_untilize_dest(uint32_t ocb, uint32_t block_rt_dim = 1, uint32_t block_c_index = 0,
                                   uint32_t tile_dst_rt_offset = 0) {
    static_assert(!diagonal, "Blackhole cannot pack a diagonal");
    TENSIM_EACH(band, block_rt_dim) {
        TENSIM_CALL(ocb, block_ct_dim, full_ct_dim, block_c_index, band,
                    tile_dst_ct_offset + tile_dst_rt_offset + band * block_ct_dim);
    }
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_untilize_uninit(uint32_t ocb) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ocb);
}

}  // namespace ckernel
