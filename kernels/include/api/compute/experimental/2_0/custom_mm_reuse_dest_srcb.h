#pragma once

#include "api/compute/experimental/2_0/llk_operand.h"
#include "api/compute/experimental/custom_mm_reuse_dest_srcb.h"

namespace ckernel {

template <bool load_replay = true>
TENSIM_API void custom_mm_reuse_dest_srcb_block_init_short(tensim::Operand auto in1, uint32_t nt_dim) {
    custom_mm_reuse_dest_srcb_block_init_short<load_replay>(tensim::abi::kNoCb, tensim::as_cb(in1), nt_dim);
}

template <uint32_t in0_tile_r_dim>
TENSIM_API void custom_mm_reuse_dest_srcb_block(tensim::Operand auto in1, uint32_t in1_tile_index, uint32_t isrc,
                                                uint32_t idst, uint32_t kt_dim, uint32_t nt_dim, uint32_t in1_k_stride,
                                                uint32_t src_tile_stride = CUSTOM_MM_DEST_TILE_ROWS) {
    custom_mm_reuse_dest_srcb_block<in0_tile_r_dim>(tensim::abi::kNoCb, tensim::as_cb(in1), in1_tile_index, isrc, idst,
                                                    kt_dim, nt_dim, in1_k_stride, src_tile_stride);
}

}  // namespace ckernel
