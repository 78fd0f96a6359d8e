#pragma once

#include "api/compute/common_globals.h"
#include "api/compute/tile_move_copy.h"
#include "api/debug/assert.h"
#include "api/numeric/bfloat16.h"

namespace tensim {

// An empty table has the processor divide.
template <size_t kSize>
TENSIM_API uint32_t reciprocal_of_count(uint32_t index, const std::array<uint32_t, kSize>& table) {
    if constexpr (kSize > 0) {
        return table[index];
    } else {
        return __builtin_bit_cast(uint32_t, 1.0F / static_cast<float>(index + 1));
    }
}

// The table may lie in the processor's own memory, so its entries go as arguments, eight rows to a call.
template <size_t kSize>
TENSIM_API void update_by_welford(Call id, uint32_t slot, uint32_t index, uint32_t row, uint32_t end,
                                  const std::array<uint32_t, kSize>& table) {
    end = std::min(end, ckernel::TILE_HEIGHT);
    for (; row < end; row += 8) {
        const uint32_t rows = std::min<uint32_t>(end - row, 8);
        uint32_t r[8] = {};
        for (uint32_t i = 0; i < rows; ++i) {
            r[i] = reciprocal_of_count(index++, table);
        }
        call(id, slot, row, rows, r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7]);
    }
}

}  // namespace tensim

namespace ckernel {

enum class WelfordInitMode : uint8_t { ClearStats, PreserveStats };
enum class TwoPassAccumulation : uint8_t { ShiftedSum, CentredM2 };
enum class TwoPassAnchor : uint8_t { Reuse, Initialise };

template <WelfordInitMode mode = WelfordInitMode::ClearStats>
TENSIM_API void welford_init() {
    TENSIM_CALL(mode);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void welford_reinit(uint32_t cbid, uint32_t /*call_line*/ = 0) {
    copy_init<is_fp32_dest_acc_en>(cbid);
}

TENSIM_API void welford_clear() { TENSIM_CALL(); }

template <uint32_t reciprocal_size>
TENSIM_API void welford_update(uint32_t input_dst_idx, uint32_t start_idx,
                               const std::array<uint32_t, reciprocal_size>& reciprocal_lut) {
    tensim::update_by_welford(TENSIM_SELF, input_dst_idx, start_idx, 0, TILE_HEIGHT, reciprocal_lut);
}

template <uint32_t reciprocal_size>
TENSIM_API void welford_update_rows(uint32_t input_dst_idx, uint32_t start_idx, uint32_t start_row, uint32_t num_rows,
                                    const std::array<uint32_t, reciprocal_size>& reciprocal_lut) {
    tensim::update_by_welford(TENSIM_SELF, input_dst_idx, start_idx, start_row, start_row + num_rows, reciprocal_lut);
}

TENSIM_API void welford_save_state(uint32_t mean_dst_idx) { TENSIM_CALL(mean_dst_idx, 0); }
TENSIM_API void welford_save_state(uint32_t mean_dst_idx, uint32_t group_id) { TENSIM_CALL(mean_dst_idx, group_id); }
TENSIM_API void welford_restore_state(uint32_t mean_dst_idx) { TENSIM_CALL(mean_dst_idx, 0); }
TENSIM_API void welford_restore_state(uint32_t mean_dst_idx, uint32_t group_id) { TENSIM_CALL(mean_dst_idx, group_id); }

template <size_t reciprocal_size>
TENSIM_API void welford_finalize_to_row(uint32_t mean_dst_idx, uint32_t scale_idx,
                                        const std::array<uint32_t, reciprocal_size>& reciprocal_lut) {
    TENSIM_CALL(mean_dst_idx, tensim::reciprocal_of_count(scale_idx, reciprocal_lut), false, true);
}

template <size_t reciprocal_size>
TENSIM_API void welford_finalize_to_face(uint32_t mean_dst_idx, uint32_t scale_idx,
                                         const std::array<uint32_t, reciprocal_size>& reciprocal_lut) {
    TENSIM_CALL(mean_dst_idx, tensim::reciprocal_of_count(scale_idx, reciprocal_lut), 0);
}

template <size_t reciprocal_size>
TENSIM_API void welford_finalize_to_face(uint32_t mean_dst_idx, uint32_t group_id, uint32_t scale_idx,
                                         const std::array<uint32_t, reciprocal_size>& reciprocal_lut) {
    TENSIM_CALL(mean_dst_idx, tensim::reciprocal_of_count(scale_idx, reciprocal_lut), group_id);
}

TENSIM_API void two_pass_stats_init_shifted() { TENSIM_CALL(); }
TENSIM_API void two_pass_stats_clear() { TENSIM_CALL(); }

template <bool dual_m2 = true>
TENSIM_API void two_pass_stats_update_rows(uint32_t input_dst_idx, uint32_t start_row, uint32_t num_rows) {
    TENSIM_CALL(input_dst_idx, start_row, num_rows, dual_m2, TwoPassAccumulation::CentredM2, TwoPassAnchor::Reuse);
}

template <TwoPassAccumulation accumulation, TwoPassAnchor anchor = TwoPassAnchor::Reuse, bool dual_accumulator = true>
TENSIM_API void two_pass_stats_update_shifted_rows(uint32_t input_dst_idx, uint32_t start_row, uint32_t num_rows) {
    TENSIM_CALL(input_dst_idx, start_row, num_rows, dual_accumulator, accumulation, anchor);
}

template <bool dual_sum = true, bool retain_anchor = false>
TENSIM_API void two_pass_stats_finish_shifted_mean(uint32_t reciprocal_bits) {
    static_assert(dual_sum || !retain_anchor, "retain_anchor needs dual_sum");
    TENSIM_CALL(reciprocal_bits, dual_sum, retain_anchor);
}

template <bool dual_m2 = true>
TENSIM_API void two_pass_stats_save_state(uint32_t mean_dst_idx) {
    TENSIM_CALL(mean_dst_idx, dual_m2);
}

template <bool dual_accumulator>
TENSIM_API void two_pass_stats_switch_group(uint32_t mean_dst_idx, uint32_t save_group_id, uint32_t restore_group_id) {
    static_assert(!dual_accumulator, "a group has room for only one sum");
    TENSIM_CALL(mean_dst_idx, save_group_id, restore_group_id);
}

TENSIM_API void two_pass_stats_save_anchor(uint32_t anchor_dst_idx) { TENSIM_CALL(anchor_dst_idx); }
TENSIM_API void two_pass_stats_restore_anchor(uint32_t anchor_dst_idx) { TENSIM_CALL(anchor_dst_idx); }
TENSIM_API void two_pass_stats_save_anchor_to_state(uint32_t mean_dst_idx) { TENSIM_CALL(mean_dst_idx); }
TENSIM_API void two_pass_stats_restore_anchor_from_state(uint32_t mean_dst_idx) { TENSIM_CALL(mean_dst_idx); }

template <bool dual_m2 = true>
TENSIM_API void two_pass_stats_combine_block(uint32_t mean_dst_idx, uint32_t total_reciprocal_bits,
                                             uint32_t block_n_bits) {
    TENSIM_CALL(mean_dst_idx, total_reciprocal_bits, dual_m2, block_n_bits);
}

template <bool dual_m2 = true, bool store_mean = true>
TENSIM_API void two_pass_stats_finalize_to_row(uint32_t mean_dst_idx, uint32_t reciprocal_bits) {
    TENSIM_CALL(mean_dst_idx, reciprocal_bits, dual_m2, store_mean);
}

template <bool dual_m2 = true>
TENSIM_API void two_pass_stats_finalize_split_mean_to_row(uint32_t mean_dst_idx, uint32_t reciprocal_bits) {
    TENSIM_CALL(mean_dst_idx, reciprocal_bits, dual_m2);
}

template <bool dual_m2 = true>
TENSIM_API void two_pass_stats_finalize_to_face(uint32_t mean_dst_idx, uint32_t group_id, uint32_t reciprocal_bits) {
    TENSIM_CALL(mean_dst_idx, reciprocal_bits, dual_m2, group_id);
}

#if defined(WELFORD_SFPU_LOCAL_COMBINE) || defined(WELFORD_SFPU_LEAF_COMBINE)
template <bool dual_m2 = true, bool average_variance = true>
TENSIM_API void two_pass_stats_finalize_and_combine_to_face(uint32_t mean_dst_idx, uint32_t group_id,
                                                            uint32_t reciprocal_bits) {
    TENSIM_CALL(mean_dst_idx, reciprocal_bits, dual_m2, group_id, average_variance);
}
#endif

}  // namespace ckernel
