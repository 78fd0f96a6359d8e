#pragma once

#include "api/compute/experimental/2_0/llk_operand.h"
#include "api/compute/experimental/custom_mm.h"

namespace ckernel {

template <bool transpose = false, bool split_acc = false, bool dense_packing = false,
          bool fp32_dest_acc_en = DST_ACCUM_MODE, bool clear_src = true>
TENSIM_API void custom_mm_block_init(tensim::Operand auto in0, tensim::Operand auto in1, uint32_t out_cb_id,
                                     uint32_t ct_dim = 1) {
    custom_mm_block_init<transpose, split_acc, dense_packing, fp32_dest_acc_en, clear_src>(
        tensim::as_cb(in0), tensim::as_cb(in1), out_cb_id, ct_dim);
}

template <bool transpose = false, bool split_acc = false, bool dense_packing = false,
          bool fp32_dest_acc_en = DST_ACCUM_MODE, bool clear_src = true>
TENSIM_API void custom_mm_block_init(uint32_t in0, tensim::Operand auto in1, uint32_t out_cb_id, uint32_t ct_dim = 1) {
    custom_mm_block_init<transpose, split_acc, dense_packing, fp32_dest_acc_en, clear_src>(in0, tensim::as_cb(in1),
                                                                                           out_cb_id, ct_dim);
}

template <bool transpose = false, bool split_acc = false, bool dense_packing = false, bool clear_src = true>
TENSIM_API void custom_mm_block_init_short(tensim::Operand auto in0, tensim::Operand auto in1, uint32_t ct_dim = 1) {
    custom_mm_block_init_short<transpose, split_acc, dense_packing, clear_src>(tensim::as_cb(in0), tensim::as_cb(in1),
                                                                               tensim::abi::kNoCb, ct_dim);
}

template <bool transpose = false, bool split_acc = false, bool dense_packing = false, bool clear_src = true>
TENSIM_API void custom_mm_block_init_short(uint32_t in0, tensim::Operand auto in1, uint32_t ct_dim = 1) {
    custom_mm_block_init_short<transpose, split_acc, dense_packing, clear_src>(in0, tensim::as_cb(in1),
                                                                               tensim::abi::kNoCb, ct_dim);
}

template <bool finalize = true, bool read_transposed = false>
TENSIM_API void custom_mm_block(tensim::Operand auto in0, tensim::Operand auto in1, uint32_t in0_tile_index,
                                uint32_t in1_tile_index, uint32_t dst_index, uint32_t kt_dim, uint32_t ct_dim = 1) {
    custom_mm_block<finalize, read_transposed>(tensim::as_cb(in0), tensim::as_cb(in1), in0_tile_index, in1_tile_index,
                                               dst_index, kt_dim, ct_dim);
}

template <bool finalize = true, bool read_transposed = false>
TENSIM_API void custom_mm_block(uint32_t in0, tensim::Operand auto in1, uint32_t in0_tile_index,
                                uint32_t in1_tile_index, uint32_t dst_index, uint32_t kt_dim, uint32_t ct_dim = 1) {
    custom_mm_block<finalize, read_transposed>(in0, tensim::as_cb(in1), in0_tile_index, in1_tile_index, dst_index,
                                               kt_dim, ct_dim);
}

}  // namespace ckernel
