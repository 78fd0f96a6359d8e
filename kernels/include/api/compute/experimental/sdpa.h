#pragma once

#include "api/compute/common.h"
#include "api/compute/compute_kernel_api.h"
#include "api/compute/experimental/custom_pack_untilize.h"
#include "api/compute/experimental/deepseek_compute_kernel_hw_startup.h"
#include "api/compute/experimental/pack_block.h"
#include "api/compute/experimental/sdpa_custom_mm.h"
#include "api/compute/pack_untilize.h"
#include "api/compute/tile_move_copy.h"
#include "tensim/compute/forms.h"

namespace tensim {

template <ckernel::EltwiseBinaryType kType, ckernel::MathFidelity kFidelity = MATH_FIDELITY>
constexpr uint32_t kByColumn =
    kElementwise<kType, ckernel::BroadcastType::COL, ckernel::EltwiseBinaryReuseDestType::NONE, kFidelity>;

// All the tiles of one CB, and then those of the other into the same slots.
template <uint32_t kForm, uint32_t kTiles>
TENSIM_API void by_two_columns(Call id, uint32_t first_cb, uint32_t second_cb, uint32_t tile, uint32_t slot) {
    TENSIM_EACH(i, kTiles) { call(id, first_cb, kForm, kTiles, tile + i, slot + i, 0); }
    TENSIM_EACH(i, kTiles) { call(id, second_cb, kForm, kTiles, tile + i, slot + i, 1); }
}

template <uint32_t kForm, uint32_t kTiles, bool kSilent, uint32_t kGranularity>
TENSIM_API void by_column_in_place(Call id, uint32_t row) {
    static_assert(kGranularity != 0 && kTiles % kGranularity == 0, "output_granularity must divide num_tiles");
    call(id, row, kForm, kTiles, kSilent ? 0 : kTiles / kGranularity);
}

// Where SDPA's tail puts its blocks: as tiles, a block at a time, or into one band of rows.
template <uint32_t kBlock, bool kOwnsCb>
struct TailTiles {
    TENSIM_API static void open(uint32_t cb) { ckernel::pack_block_contiguous_init(cb); }
    TENSIM_API static void close(uint32_t /*cb*/) {}

    TENSIM_API static void take(uint32_t cb, uint32_t /*block*/) {
        if constexpr (kOwnsCb) {
            ckernel::cb_reserve_back(cb, kBlock);
        }
        ckernel::tile_regs_wait();
        ckernel::pack_block_contiguous(0, cb, kBlock);
        if constexpr (kOwnsCb) {
            ckernel::cb_push_back(cb, kBlock);
        }
    }
};

// With `kEightRows` the shape is not the CB's.
template <uint32_t kBlock, uint32_t kWidth, bool kDense, bool kEightRows>
struct TailBand {
    static constexpr uint32_t kFaces = kDense ? 2 : 4;

    TENSIM_API static void open(uint32_t cb) {
        using namespace ckernel;
        if constexpr (kEightRows) {
            custom_pack_untilize_dest_init<kBlock, kWidth, false, TILE_C_DIM, kDense>(cb, 8, kFaces);
        } else {
            pack_untilize_dest_init<kBlock, kWidth, false, TILE_C_DIM, kDense, false>(cb);
        }
        cb_reserve_back(cb, kWidth);
    }

    TENSIM_API static void close(uint32_t cb) {
        ckernel::cb_push_back(cb, kWidth);
        ckernel::pack_untilize_uninit(cb);
    }

    // Only the init says whether the tiles are dense.
    TENSIM_API static void take(uint32_t cb, uint32_t block) {
        ckernel::tile_regs_wait();
        if constexpr (kEightRows) {
            ckernel::custom_pack_untilize_dest<kBlock, kWidth>(cb, 8, kFaces, 1, block);
        } else {
            ckernel::pack_untilize_dest<kBlock, kWidth>(cb, 1, block);
        }
    }
};

template <uint32_t kBlock, uint32_t kBlocks, bool kUntilized, bool kDense, bool kOwnsCb, bool kEightRows>
constexpr auto tail_output() {
    if constexpr (kUntilized) {
        return TailBand<kBlock, kBlock * kBlocks, kDense, kEightRows>{};
    } else {
        return TailTiles<kBlock, kOwnsCb>{};
    }
}

}  // namespace tensim

namespace ckernel {

template <EltwiseBinaryType eltwise_binary_type = EltwiseBinaryType::ELWADD, uint32_t num_tiles, bool dense = false>
TENSIM_API void sdpa_bcast_col_reuse_tiles_init(uint32_t icb0) {
    TENSIM_CALL(icb0, tensim::kByColumn<eltwise_binary_type>, num_tiles, dense);
}

template <uint32_t num_tiles, bool dense = false>
TENSIM_API void sdpa_mul_bcast_col_reuse_tiles_init(uint32_t icb0) {
    TENSIM_CALL(icb0, tensim::kByColumn<EltwiseBinaryType::ELWMUL>, num_tiles, dense);
}

template <bool clear_dest = false>
TENSIM_API void sdpa_bcast_col_reuse_preamble() {
    TENSIM_CALL(clear_dest);
}

TENSIM_API void sdpa_bcast_col_reuse_postamble() { TENSIM_CALL(); }

template <EltwiseBinaryType eltwise_binary_type = EltwiseBinaryType::ELWADD, uint32_t num_tiles>
TENSIM_API void sdpa_bcast_col_reuse_tiles(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t in_tile_index,
                                           uint32_t dst_tile_index) {
    tensim::by_two_columns<tensim::kByColumn<eltwise_binary_type>, num_tiles>(TENSIM_SELF, in0_cb_id, in1_cb_id,
                                                                              in_tile_index, dst_tile_index);
}

template <uint32_t num_tiles>
TENSIM_API void sdpa_mul_bcast_col_reuse_tiles(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t in_tile_index,
                                               uint32_t dst_tile_index) {
    tensim::by_two_columns<tensim::kByColumn<EltwiseBinaryType::ELWMUL>, num_tiles>(TENSIM_SELF, in0_cb_id, in1_cb_id,
                                                                                    in_tile_index, dst_tile_index);
}

template <EltwiseBinaryType eltwise_binary_type = EltwiseBinaryType::ELWADD, uint32_t num_tiles,
          bool skip_addrmod = false>
TENSIM_API void sdpa_bcast_col_srca_srcb_reuse_tiles_init(uint32_t icb0) {
    TENSIM_CALL(icb0, tensim::kByColumn<eltwise_binary_type>, num_tiles, skip_addrmod);
}

template <uint32_t num_tiles>
TENSIM_API void sdpa_sub_bcast_col_srca_srcb_reuse_tiles_init(uint32_t icb0) {
    TENSIM_CALL(icb0, tensim::kByColumn<EltwiseBinaryType::ELWSUB>, num_tiles, false);
}

template <uint32_t num_tiles, bool skip_addrmod = false>
TENSIM_API void sdpa_mul_bcast_col_srca_srcb_reuse_tiles_init(uint32_t icb0) {
    TENSIM_CALL(icb0, tensim::kByColumn<EltwiseBinaryType::ELWMUL>, num_tiles, skip_addrmod);
}

template <MathFidelity math_fidelity, uint32_t num_tiles, bool skip_addrmod = false>
TENSIM_API void sdpa_mul_bcast_col_srca_srcb_reuse_tiles_init_fidelity(uint32_t icb0) {
    TENSIM_CALL(icb0, tensim::kByColumn<EltwiseBinaryType::ELWMUL, math_fidelity>, num_tiles, skip_addrmod);
}

// This and the next four count rows of DEST, and not slots.
template <bool clear_dest = false>
TENSIM_API void sdpa_bcast_col_srca_srcb_reuse_preamble(uint32_t isrc) {
    TENSIM_CALL(isrc, clear_dest);
}

template <EltwiseBinaryType eltwise_binary_type = EltwiseBinaryType::ELWADD, uint32_t num_tiles,
          bool skip_signalling = false, uint32_t output_granularity>
TENSIM_API void sdpa_bcast_col_srca_srcb_reuse_tiles(uint32_t dst_tile_index) {
    tensim::by_column_in_place<tensim::kByColumn<eltwise_binary_type>, num_tiles, skip_signalling, output_granularity>(
        TENSIM_SELF, dst_tile_index);
}

template <uint32_t num_tiles, bool skip_signalling = false, uint32_t output_granularity>
TENSIM_API void sdpa_sub_bcast_col_srca_srcb_reuse_tiles(uint32_t dst_tile_index) {
    tensim::by_column_in_place<tensim::kByColumn<EltwiseBinaryType::ELWSUB>, num_tiles, skip_signalling,
                               output_granularity>(TENSIM_SELF, dst_tile_index);
}

template <uint32_t num_tiles, bool skip_signalling = false, uint32_t output_granularity>
TENSIM_API void sdpa_mul_bcast_col_srca_srcb_reuse_tiles(uint32_t dst_tile_index) {
    tensim::by_column_in_place<tensim::kByColumn<EltwiseBinaryType::ELWMUL>, num_tiles, skip_signalling,
                               output_granularity>(TENSIM_SELF, dst_tile_index);
}

template <MathFidelity math_fidelity, uint32_t num_tiles, bool skip_signalling = false, uint32_t output_granularity>
TENSIM_API void sdpa_mul_bcast_col_srca_srcb_reuse_tiles_fidelity(uint32_t dst_tile_index) {
    tensim::by_column_in_place<tensim::kByColumn<EltwiseBinaryType::ELWMUL, math_fidelity>, num_tiles, skip_signalling,
                               output_granularity>(TENSIM_SELF, dst_tile_index);
}

constexpr uint32_t SDPA_FIDELITY_PROGRAM_DEFAULT = 255;

template <uint32_t fidelity_sel>
constexpr MathFidelity sdpa_fidelity_from_sel() {
    static_assert(fidelity_sel <= 4 && fidelity_sel != 1, "a fidelity is 0, 2, 3 or 4");
    return static_cast<MathFidelity>(fidelity_sel);
}

template <bool SDPA_EXP_APPROX_MODE, VectorMode vector_mode = VectorMode::C, bool final_norm = false>
TENSIM_API void fused_max_sub_exp_add_tile(uint32_t idst, int scale_bf16) {
    static_assert(!SDPA_EXP_APPROX_MODE || !final_norm, "the last step has no approximate mode");
    TENSIM_CALL(idst, scale_bf16, vector_mode, final_norm);
}

// Leaves the weights of the two sides in SrcB. With `normalize` it also keeps DEST, for the first block.
template <bool SDPA_EXP_APPROX_MODE, bool normalize, uint32_t block_size, uint32_t scale_fp32,
          VectorMode vector_mode = VectorMode::C, bool pop_ms = false, bool dense = false>
TENSIM_API void sdpa_tail_ms_reduce(uint32_t cb_worker_ms, uint32_t cb_prev_ms, uint32_t cb_cur_ms,
                                    uint32_t cb_l_for_init) {
    const uint32_t sides[] = {cb_prev_ms, cb_worker_ms};
    copy_init(cb_worker_ms);
    TENSIM_EACH(side, 2) { cb_wait_front(sides[side], 1); }
    tile_regs_acquire();
    TENSIM_EACH(side, 2) { copy_tile(sides[side], 0, side); }
    if constexpr (pop_ms) {
        TENSIM_EACH(side, 2) { cb_pop_front(sides[side], 1); }
    }
    fused_max_sub_exp_add_tile<SDPA_EXP_APPROX_MODE, vector_mode, normalize>(0, scale_fp32 >> 16);
    sdpa_mul_bcast_col_reuse_tiles_init<block_size, dense>(cb_l_for_init);
    sdpa_bcast_col_reuse_preamble<normalize>();
    if constexpr (!normalize) {
        tile_regs_commit();
        pack_init(cb_cur_ms);
        cb_reserve_back(cb_cur_ms, 1);
        tile_regs_wait();
        pack_tile(2, cb_cur_ms);
        cb_push_back(cb_cur_ms, 1);
        tile_regs_release();
    }
}

template <uint32_t block_size, uint32_t num_blocks, bool untilize = false, bool dense = false, bool manage_cbs = false,
          bool explicit_untilize_geometry = false>
TENSIM_API void sdpa_tail_l_block(uint32_t cb_l1, uint32_t cb_l2, uint32_t cb_l_out, uint32_t tile_index,
                                  uint32_t block_index, bool acquire_regs) {
    constexpr auto kOutput =
        tensim::tail_output<block_size, num_blocks, untilize, dense, manage_cbs, explicit_untilize_geometry>();
    const uint32_t sides[] = {cb_l2, cb_l1};
    if (acquire_regs) {
        tile_regs_acquire();
    }
    if constexpr (manage_cbs) {
        TENSIM_EACH(side, 2) { cb_wait_front(sides[side], block_size); }
    }
    sdpa_mul_bcast_col_reuse_tiles<block_size>(sides[0], sides[1], tile_index, 0);
    tile_regs_commit();
    if constexpr (manage_cbs) {
        TENSIM_EACH(side, 2) { cb_pop_front(sides[side], block_size); }
    }
    kOutput.take(cb_l_out, block_index);
    tile_regs_release();
}

template <bool pop_ms = true>
TENSIM_API void sdpa_tail_finalize(uint32_t cb_worker_ms, uint32_t cb_prev_ms) {
    sdpa_bcast_col_reuse_postamble();
    if constexpr (pop_ms) {
        cb_pop_front(cb_prev_ms, 1);
        cb_pop_front(cb_worker_ms, 1);
    }
}

template <bool SDPA_EXP_APPROX_MODE, bool normalize, uint32_t block_size, uint32_t num_blocks, uint32_t scale_fp32,
          VectorMode vector_mode = VectorMode::C, bool dense = false, bool untilize = false,
          bool explicit_untilize_geometry = false>
TENSIM_API void sdpa_tail(uint32_t cb_worker_max_sum, uint32_t cb_prev_max_sum, uint32_t cb_cur_max_sum, uint32_t cb_l1,
                          uint32_t cb_l2, uint32_t cb_l_out) {
    constexpr auto kOutput =
        tensim::tail_output<block_size, num_blocks, untilize, dense, true, explicit_untilize_geometry>();
    sdpa_tail_ms_reduce<SDPA_EXP_APPROX_MODE, normalize, block_size, scale_fp32, vector_mode, true, dense>(
        cb_worker_max_sum, cb_prev_max_sum, cb_cur_max_sum, cb_l1);
    kOutput.open(cb_l_out);
    TENSIM_EACH(block, num_blocks) {
        sdpa_tail_l_block<block_size, num_blocks, untilize, dense, true, explicit_untilize_geometry>(
            cb_l1, cb_l2, cb_l_out, 0, block, block != 0 || !normalize);
    }
    kOutput.close(cb_l_out);
    sdpa_bcast_col_reuse_postamble();
}

}  // namespace ckernel
