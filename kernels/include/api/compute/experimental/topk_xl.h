#pragma once

#include "api/compute/common.h"
#include "api/compute/compute_kernel_api.h"
#include "api/compute/tile_move_copy.h"

namespace ckernel {

template <uint32_t K, bool fused = true>
TENSIM_API void topk_xl_init() {
    static_assert(K == 512 || K == 1024 || K == 2048, "a sequence has 512, 1024 or 2048 values");
    TENSIM_CALL(fused);
}

template <bool fused = true>
TENSIM_API void topk_xl_reinit_mop_after_copy() {
    TENSIM_CALL(fused);
}

TENSIM_API void topk_xl_reinit_unfused_rebuild_after_copy() { TENSIM_CALL(false); }

template <uint32_t K>
TENSIM_API void topk_xl_local_sort(uint32_t idst, bool ascending) {
    TENSIM_CALL(K, idst, ascending, false);
}

template <uint32_t K, bool early_exit_K64 = false>
TENSIM_API void topk_xl_local_sort_generic(uint32_t idst, bool ascending) {
    static_assert(K != (early_exit_K64 ? 512 : 2048), "512 values cannot stop early, and 2048 must");
    TENSIM_CALL(K, idst, ascending, early_exit_K64);
}

template <uint32_t K, bool fused = true>
TENSIM_API void topk_xl_merge(uint32_t idst) {
    TENSIM_CALL(K, idst, fused);
}

template <uint32_t K, bool fused = true>
TENSIM_API void topk_xl_rebuild(uint32_t idst, bool ascending) {
    TENSIM_CALL(K, idst, fused, ascending);
}

TENSIM_API void topk_xl_copy_tile_init_short(uint32_t cbid) { TENSIM_CALL(cbid); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void topk_xl_copy_tile_init(uint32_t cbid, uint32_t /*call_line*/ = 0) {
    reconfig_full_operand(cbid, cbid);
    TENSIM_CALL(cbid, is_fp32_dest_acc_en);
}

template <uint32_t K>
TENSIM_API void topk_xl_copy_tile(uint32_t in_cb_id, uint32_t dst_start_tile_index, uint32_t in_tile_index_base,
                                  uint32_t num_elements) {
    constexpr uint32_t kInTile = TILE_R_DIM * TILE_C_DIM;
    const uint32_t in_first = K > kInTile && num_elements > kInTile ? kInTile : num_elements;
    TENSIM_CALL(in_cb_id, in_tile_index_base, dst_start_tile_index, in_first);
    if constexpr (K > kInTile) {
        TENSIM_CALL(in_cb_id, in_tile_index_base + 1, dst_start_tile_index + 1, num_elements - in_first);
    }
}

TENSIM_API void topk_xl_add_lsb_indices_init() { TENSIM_CALL(); }

template <uint32_t K, uint32_t core_id, bool row_major = false>
TENSIM_API void topk_xl_add_lsb_indices(uint32_t idst) {
    TENSIM_CALL(K, idst, core_id, row_major);
}

template <uint32_t K>
TENSIM_API void topk_xl_add_lsb_indices_rt(uint32_t idst, uint32_t chunk_id) {
    TENSIM_CALL(K, idst, chunk_id % 32, false);
}

TENSIM_API void topk_xl_remove_msb_values_init() { TENSIM_CALL(); }

template <uint32_t K>
TENSIM_API void topk_xl_remove_msb_values(uint32_t idst) {
#ifndef TOPK_XL_BLAZE_COMPAT
    static_assert(K == 0 || DST_SYNC_MODE == DstSync::SyncFull, "topk_xl_remove_msb_values needs dst_full_sync_en");
#endif
    TENSIM_CALL(K, idst);
}

TENSIM_API void topk_xl_separate_indices_init(uint32_t group_id_bit_shift) { TENSIM_CALL(group_id_bit_shift); }

template <uint32_t K, uint32_t group_id>
TENSIM_API void topk_xl_separate_indices(uint32_t idst) {
    TENSIM_CALL(K, idst, group_id);
}

TENSIM_API void topk_xl_separate_indices_row_major_init(uint32_t chunk_base) { TENSIM_CALL(chunk_base); }

template <uint32_t chunk_base_upper16>
TENSIM_API void topk_xl_separate_indices_row_major_init_upper(uint32_t chunk_base_low16) {
    TENSIM_CALL(chunk_base_upper16 << 16 | (chunk_base_low16 & 0xFFFF));
}

template <uint32_t chunk_base_upper16, uint32_t chunk_base_lower16>
TENSIM_API void topk_xl_separate_indices_row_major_init_static() {
    TENSIM_CALL(chunk_base_upper16 << 16 | (chunk_base_lower16 & 0xFFFF));
}

TENSIM_API void topk_xl_separate_indices_row_major_reinit() { TENSIM_CALL(); }

template <uint32_t K>
TENSIM_API void topk_xl_separate_indices_row_major(uint32_t idst) {
    TENSIM_CALL(K, idst);
}

template <uint32_t K>
TENSIM_API void topk_xl_separate_indices_row_major_advance_chunk_base() {
    TENSIM_CALL(K);
}

TENSIM_API void topk_xl_separate_indices_row_major_global_init() { TENSIM_CALL(); }

template <uint32_t K>
TENSIM_API void topk_xl_separate_indices_row_major_global(uint32_t idst) {
    TENSIM_CALL(K, idst, 0);
}

template <uint32_t K>
TENSIM_API void topk_xl_separate_indices_row_major_global_base(uint32_t idst, uint32_t seg_base) {
    TENSIM_CALL(K, idst, seg_base);
}

}  // namespace ckernel
