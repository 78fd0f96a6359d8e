#pragma once

#include "api/compute/compute_kernel_api.h"
#include "api/numeric/bfloat16.h"

namespace ckernel {

enum class TopkTieOrder : uint8_t { Unset, Ascending, Descending };

constexpr TopkTieOrder topk_tie_order_from_global_direction(bool descending) {
    return descending ? TopkTieOrder::Descending : TopkTieOrder::Ascending;
}

}  // namespace ckernel

namespace tensim {

#if defined(TOPK_UINT16_FP32_DEST) && TOPK_UINT16_FP32_DEST
constexpr bool kSortsWideUint16 = true;
#else
constexpr bool kSortsWideUint16 = false;
#endif

template <uint32_t kBits, bool kStamped = true>
constexpr uint32_t tag_bits_of() {
    static_assert(kBits >= (kStamped ? 6 : 16) && kBits <= 16, "tag_bits is 6 to 16 with rank_stamped, and else 16");
    return kBits;
}

// The first word is the model's `Keys`.
template <bool kStable, bool kFp32Dest, bool kFused, bool kStamped, ckernel::TopkTieOrder kOrder, typename... Args>
TENSIM_API void sorting_call(Call id, Args... args) {
    static_assert(kStable + kFused + kStamped <= 1, "stable_sort, fused and rank_stamped exclude each other");
    static_assert(!kStable || kOrder != ckernel::TopkTieOrder::Unset, "stable_sort needs a tie_order");
    static_assert(!(kFused || kStamped) || (kFp32Dest && !kSortsWideUint16), "tagged keys are floats in 32-bit DEST");
    dest_call<kFp32Dest>(id, kStable * static_cast<uint32_t>(kOrder) + kFused * 3 + kStamped * 4, kSortsWideUint16,
                         args...);
}

}  // namespace tensim

namespace ckernel {

template <bool fused = false, bool rank_stamped = false, uint32_t tag_bits = 16>
TENSIM_API void topk_tile_init() {
    static_assert(!(fused && rank_stamped), "fused and rank_stamped exclude each other");
    TENSIM_CALL(fused, fused || rank_stamped || tensim::kSortsWideUint16,
                tensim::tag_bits_of<tag_bits, rank_stamped>());
}

template <bool stable_sort = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE, bool fused = false,
          bool rank_stamped = false, TopkTieOrder tie_order = TopkTieOrder::Unset>
TENSIM_API void topk_local_sort(uint32_t idst, int idir, int i_end_phase, int i_start_phase = 0, int i_end_step = 0,
                                int i_start_step = 0) {
    tensim::sorting_call<stable_sort, is_fp32_dest_acc_en, fused, rank_stamped, tie_order>(
        TENSIM_SELF, idst, idir, i_end_phase, i_start_phase, i_end_step, i_start_step);
}

template <bool idir = false, bool stable_sort = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE, bool fused = false,
          bool rank_stamped = false, TopkTieOrder tie_order = TopkTieOrder::Unset, uint32_t tag_bits = 16>
TENSIM_API void topk_merge(uint32_t idst, int m_iter, int k) {
    tensim::sorting_call<stable_sort, is_fp32_dest_acc_en, fused, rank_stamped, tie_order>(
        TENSIM_SELF, idst, idir, m_iter, k, tensim::tag_bits_of<tag_bits, rank_stamped>());
}

template <bool stable_sort = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE, bool fused = false,
          bool rank_stamped = false, TopkTieOrder tie_order = TopkTieOrder::Unset>
TENSIM_API void topk_rebuild(uint32_t idst, bool idir, int m_iter, int k, int logk, int skip_second) {
    tensim::sorting_call<stable_sort, is_fp32_dest_acc_en, fused, rank_stamped, tie_order>(
        TENSIM_SELF, idst, idir, m_iter, k, logk, skip_second);
}

// On the card the next five start at slot 0, whatever `idst` is.
template <bool largest>
TENSIM_API void topk_fuse_tile(uint32_t /*idst*/) {
    TENSIM_CALL(largest);
}

template <bool largest>
TENSIM_API void topk_defuse_tile(uint32_t /*idst*/, uint32_t num_tiles) {
    TENSIM_CALL(largest, num_tiles);
}

template <bool largest, uint32_t tag_bits = 16>
TENSIM_API void topk_stamp_local_positions(uint32_t /*idst*/) {
    TENSIM_CALL(largest, tensim::tag_bits_of<tag_bits>());
}

template <bool largest, uint32_t tag_bits = 16>
TENSIM_API void topk_stamp_tile_rank_range(uint32_t /*idst*/, uint32_t dst_tile_index, uint32_t rank_base) {
    TENSIM_CALL(largest, tensim::tag_bits_of<tag_bits>(), dst_tile_index, rank_base);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void topk_canonicalize_negzero_values(uint32_t /*idst*/) {
    TENSIM_CALL(is_fp32_dest_acc_en && !tensim::kSortsWideUint16);
}

template <uint32_t tag_bits = 16, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void topk_strip_rank_tags(uint32_t idst) {
    static_assert(is_fp32_dest_acc_en, "topk_strip_rank_tags needs fp32_dest_acc_en");
    TENSIM_CALL(idst, tensim::tag_bits_of<tag_bits>());
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void topk_finalize_uint16_indices(uint32_t idst) {
    static_assert(is_fp32_dest_acc_en, "topk_finalize_uint16_indices needs fp32_dest_acc_en");
    TENSIM_CALL(idst);
}

TENSIM_API void topk_uint16_prepare_value_tile_for_pack(uint32_t idst) {
    TENSIM_CALL(idst, 1, tensim::kSortsWideUint16);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void topk_uint16_move_dest_tile_to_pack_half(uint32_t idst) {
    static_assert(is_fp32_dest_acc_en, "topk_uint16_move_dest_tile_to_pack_half needs fp32_dest_acc_en");
    TENSIM_CALL(idst, 3, true);
}

}  // namespace ckernel
