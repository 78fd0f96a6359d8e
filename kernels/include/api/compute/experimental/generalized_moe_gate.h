#pragma once

#include "api/compute/common.h"
#include "api/compute/compute_kernel_api.h"
#include "api/compute/transpose.h"

namespace tensim {

// What a gate makes of its experts: the best of four groups, the best of all, a run to merge later, or a softmax.
template <bool kUngrouped, bool kRun, bool kSoftmax, uint32_t kChosen>
constexpr uint32_t gate_choice() {
    if constexpr (!kUngrouped) {
        return 0;
    } else if constexpr (kRun) {
        return 2;
    } else {
        static_assert(kChosen == 4 || kChosen == 6 || kChosen == 8, "a gate chooses 4, 6 or 8 experts");
        return kSoftmax ? 3 : 1;
    }
}

}  // namespace tensim

namespace ckernel {

template <bool enable_sigmoid = false, bool is_32bit = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE,
          bool transpose_of_faces = true>
TENSIM_API void generalized_moe_gate_init(uint32_t icb0, uint32_t icb1) {
    if constexpr (enable_sigmoid) {
        sigmoid_tile_init<false>();
        transpose_init(icb0);
    } else {
        TENSIM_CALL(icb0, icb1, transpose_of_faces);
    }
}

template <bool ungrouped_top8, bool enable_sigmoid = false, bool is_32bit = false, bool produce_run = false,
          uint32_t run_store_lo = 0, uint32_t run_store_hi = 2, uint32_t idx_offset = 0, uint32_t topk = 8,
          bool output_softmax = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE, bool do_extra_scale = false,
          uint32_t output_tiles = 3>
TENSIM_API void generalized_moe_gate(uint32_t icb0, uint32_t icb1, uint32_t eps, uint32_t scale,
                                     uint32_t extra_scale = 0x3F800000) {
    static_assert(!is_32bit && !is_fp32_dest_acc_en, "the gate needs 16-bit DEST");
    static_assert(ungrouped_top8 ? !do_extra_scale && output_tiles == 3 : output_tiles == 2 || output_tiles == 3,
                  "only a grouped gate takes an extra scale, or gives two tiles in place of three");
    static_assert(idx_offset < 2048, "idx_offset has 11 bits");
    if constexpr (produce_run && !ungrouped_top8) {
        tensim::unmodelled("`generalized_moe_gate` with produce_run and groups");
    }
    if constexpr (enable_sigmoid) {
        transpose_tile(icb0, 0, 0);
        sigmoid_tile<VectorMode::RC_custom, false>(0);
    }
    TENSIM_CALL(icb0, icb1, enable_sigmoid);
    TENSIM_CALL(icb0, icb1, 2, (tensim::gate_choice<ungrouped_top8, produce_run, output_softmax, topk>()), run_store_lo,
                run_store_hi, idx_offset, topk, output_tiles, eps, scale, do_extra_scale ? extra_scale : 0x3F800000);
}

template <bool is_32bit = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void generalized_moe_gate_combine_init() {
    TENSIM_CALL();
}

template <bool is_32bit = false, uint32_t topk = 8, bool output_softmax = false,
          bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void generalized_moe_gate_combine_finalize(uint32_t eps, uint32_t scale) {
    static_assert(!is_32bit && !is_fp32_dest_acc_en, "the gate needs 16-bit DEST");
    TENSIM_CALL((tensim::gate_choice<true, false, output_softmax, topk>()), topk, eps, scale);
}

template <bool is_32bit = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void generalized_moe_gate_step2_only() {
    static_assert(!is_32bit && !is_fp32_dest_acc_en, "the gate needs 16-bit DEST");
    TENSIM_CALL();
}

template <uint32_t from_lo, uint32_t from_hi, uint32_t to_lo, uint32_t to_hi>
TENSIM_API void generalized_moe_gate_relocate_run() {
    TENSIM_CALL(from_lo, from_hi, to_lo, to_hi);
}

template <uint32_t field, uint32_t dst_lo, uint32_t dst_hi, uint32_t src_lo = 0, uint32_t src_hi = 2>
TENSIM_API void generalized_moe_gate_place_field_from_interm() {
    TENSIM_CALL(src_lo, src_hi, dst_lo, dst_hi, field);
}

}  // namespace ckernel
