#pragma once

#include "api/compute/common.h"
#include "tensim/compute/forms.h"

namespace ckernel {

constexpr uint32_t CUSTOM_MM_DEST_TILE_ROWS = 32;
constexpr uint32_t CUSTOM_MM_REUSE_DEST_TILE_ROWS = 16;
constexpr uint32_t CUSTOM_MM_DEST_ROWS_PER_TILE32 = 64;
constexpr uint32_t CUSTOM_MM_MAX_DEST_ROWS =
    (DST_SYNC_MODE == DstSync::SyncFull ? 1024 : 512) / (DST_ACCUM_MODE ? 2 : 1);

TENSIM_API void custom_mm_reuse_dest_srcb_pack_init() { TENSIM_CALL(); }
TENSIM_API void custom_mm_reuse_dest_srcb_pack_uninit() { TENSIM_CALL(); }
TENSIM_API void custom_mm_reuse_dest_srcb_replay_init() { TENSIM_CALL(); }

template <bool load_replay = true>
TENSIM_API void custom_mm_reuse_dest_srcb_block_init_short(uint32_t /*in0_cb_id*/, uint32_t in1_cb_id,
                                                           uint32_t nt_dim) {
    TENSIM_CALL(in1_cb_id, load_replay, nt_dim);
}

template <uint32_t in0_tile_r_dim>
TENSIM_API void custom_mm_reuse_dest_srcb_block(uint32_t /*in0_cb_id*/, uint32_t in1_cb_id, uint32_t in1_tile_index,
                                                uint32_t isrc, uint32_t idst, uint32_t kt_dim, uint32_t nt_dim,
                                                uint32_t in1_k_stride,
                                                uint32_t src_tile_stride = CUSTOM_MM_DEST_TILE_ROWS) {
    static_assert(8 % in0_tile_r_dim == 0, "the left operand has 1, 2, 4 or 8 rows");
    tensim::for_block(TENSIM_SELF, kt_dim * nt_dim, tensim::form(in0_tile_r_dim), in1_cb_id, kt_dim, nt_dim, idst, isrc,
                      in1_tile_index, in1_k_stride, src_tile_stride);
}

}  // namespace ckernel
