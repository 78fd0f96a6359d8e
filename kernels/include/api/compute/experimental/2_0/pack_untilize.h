#pragma once

#include "api/compute/experimental/2_0/llk_operand.h"
#include "api/compute/pack_untilize.h"

namespace ckernel::experimental {

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_untilize_init(tensim::Operand auto in, tensim::Operand auto out) {
    ckernel::pack_untilize_init<block_ct_dim, full_ct_dim, is_fp32_dest_acc_en>(tensim::as_cb(in), tensim::as_cb(out));
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE,
          uint32_t block_rt_dim = 1>
TENSIM_API void pack_untilize_block(tensim::Operand auto in, tensim::Operand auto out, uint32_t block_c_index = 0) {
    ckernel::pack_untilize_block<block_ct_dim, full_ct_dim, is_fp32_dest_acc_en>(tensim::as_cb(in), block_rt_dim,
                                                                                 tensim::as_cb(out), block_c_index);
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool diagonal = false,
          bool narrow_row = false, uint32_t row_num_datums = TILE_C_DIM, bool dense = false,
          bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_untilize_dest_init(tensim::Operand auto out) {
    ckernel::pack_untilize_dest_init<block_ct_dim, full_ct_dim, narrow_row, row_num_datums, dense, true,
                                     is_fp32_dest_acc_en>(tensim::as_cb(out));
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool diagonal = false,
          bool narrow_row = false, uint32_t row_num_datums = TILE_C_DIM, uint32_t tile_dst_ct_offset = 0,
          bool dense = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_untilize_dest_block(tensim::Operand auto out, uint32_t block_rt_dim = 1,
                                         uint32_t block_c_index = 0, uint32_t tile_dst_rt_offset = 0) {
    ckernel::pack_untilize_dest<block_ct_dim, full_ct_dim, diagonal, narrow_row, row_num_datums, tile_dst_ct_offset,
                                dense>(tensim::as_cb(out), block_rt_dim, block_c_index, tile_dst_rt_offset);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_untilize_uninit(tensim::Operand auto out) {
    ckernel::pack_untilize_uninit<is_fp32_dest_acc_en>(tensim::as_cb(out));
}

}  // namespace ckernel::experimental
