#pragma once

#include "api/compute/experimental/2_0/llk_operand.h"
#include "api/compute/experimental/compressed_custom_mm.h"

namespace ckernel {

template <bool transpose = false, bool split_acc = false, bool dense_packing = false, bool clear_src = true>
TENSIM_API void compressed_custom_mm_block_init_short(tensim::Operand auto in0, tensim::Operand auto in1) {
    compressed_custom_mm_block_init_short<transpose, split_acc, dense_packing, clear_src>(
        tensim::as_cb(in0), tensim::as_cb(in1), tensim::abi::kNoCb);
}

template <bool transpose = false, bool split_acc = false, bool dense_packing = false, bool clear_src = true>
TENSIM_API void compressed_custom_mm_block_init_short(uint32_t in0, tensim::Operand auto in1) {
    compressed_custom_mm_block_init_short<transpose, split_acc, dense_packing, clear_src>(in0, tensim::as_cb(in1),
                                                                                          tensim::abi::kNoCb);
}

template <bool finalize = true>
TENSIM_API void compressed_custom_mm_block(tensim::Operand auto in0, tensim::Operand auto in1,
                                           uint32_t base_address_meta, uint32_t dst_index, uint32_t kt_dim,
                                           uint32_t ct_dim = 1) {
    compressed_custom_mm_block<finalize>(tensim::as_cb(in0), tensim::as_cb(in1), base_address_meta, dst_index, kt_dim,
                                         ct_dim);
}

template <bool finalize = true>
TENSIM_API void compressed_custom_mm_block(uint32_t in0, tensim::Operand auto in1, uint32_t base_address_meta,
                                           uint32_t dst_index, uint32_t kt_dim, uint32_t ct_dim = 1) {
    compressed_custom_mm_block<finalize>(in0, tensim::as_cb(in1), base_address_meta, dst_index, kt_dim, ct_dim);
}

}  // namespace ckernel
