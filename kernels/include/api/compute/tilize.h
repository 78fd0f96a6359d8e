#pragma once

#include "api/compute/common.h"
#include "llk_math_matmul_api.h"
#include "llk_math_reduce_api.h"
#include "llk_math_unary_datacopy_api.h"
#include "llk_unpack_tilize_api.h"
#include "tensim/compute/forms.h"

namespace ckernel {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tilize_init(uint32_t icb, uint32_t block, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, block, ocb);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tilize_init_short_with_dt(uint32_t old_icb, uint32_t new_icb, uint32_t block, uint32_t ocb) {
    reconfig_data_format_srca(old_icb, new_icb);
    tilize_init<is_fp32_dest_acc_en>(new_icb, block, ocb);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tilize_block(uint32_t icb, uint32_t block, uint32_t ocb, uint32_t input_tile_index = 0,
                             uint32_t output_tile_index = 0) {
    TENSIM_EACH(tile, block) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, block, ocb, input_tile_index, output_tile_index, tile);
    }
}

TENSIM_API void tilize_uninit(uint32_t icb, uint32_t ocb) { TENSIM_CALL(icb, ocb); }

#if defined(REDUCE_OP) && defined(REDUCE_DIM)
// Only the block heeds the first two.
template <bool neginf_srcA = true, bool zero_srcA_reduce = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tilizeA_B_reduce_init(uint32_t icb0, uint32_t icb1_scaler, uint32_t block, uint32_t /*call_line*/ = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1_scaler, block,
                                           tensim::kReduction<REDUCE_OP, REDUCE_DIM>);
}
#endif

// Blackhole ignores `zero_srcA`.
template <bool neginf_srcA = true, uint32_t reload_srcB = true, bool zero_srcA = false, bool zero_srcA_reduce = false>
TENSIM_API void unpack_tilizeA_B_block(uint32_t icb0, uint32_t icb1, uint32_t block, uint32_t tile_idx_b) {
    TENSIM_EACH(tile, block) {
        TENSIM_CALL(icb0, icb1, block, tile_idx_b, reload_srcB, neginf_srcA, zero_srcA_reduce, tile);
    }
}

TENSIM_API void unpack_tilizeA_B_uninit(uint32_t icb) { TENSIM_CALL(icb); }

// A band that is one tile wide takes the ordinary path.
template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void fast_tilize_init(uint32_t icb, uint32_t full_dim, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(full_dim == 1 ? "tilize_init"_call : TENSIM_SELF, icb, full_dim, ocb);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void fast_tilize_init_skip_remap(uint32_t icb, uint32_t full_dim, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(full_dim == 1 ? "tilize_init"_call : TENSIM_SELF, icb, full_dim, ocb);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void fast_tilize_init_with_dt(uint32_t icb, uint32_t full_dim, uint32_t ocb) {
    reconfig_data_format(icb, icb);
    fast_tilize_init<is_fp32_dest_acc_en>(icb, full_dim, ocb);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void fast_tilize_init_with_dt_skip_remap(uint32_t icb, uint32_t full_dim, uint32_t ocb) {
    reconfig_data_format(icb, icb);
    fast_tilize_init_skip_remap<is_fp32_dest_acc_en>(icb, full_dim, ocb);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void fast_tilize_block(uint32_t icb, uint32_t block, uint32_t ocb, uint32_t input_tile_index = 0,
                                  uint32_t output_tile_index = 0) {
    TENSIM_EACH(tile, block) {
        tensim::dest_call<is_fp32_dest_acc_en>(block == 1 ? "tilize_block"_call : TENSIM_SELF, icb, block, ocb,
                                               input_tile_index, output_tile_index, tile);
    }
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void fast_tilize_uninit(uint32_t icb, uint32_t ocb, uint32_t full_dim) {
    tensim::dest_call<is_fp32_dest_acc_en>(full_dim == 1 ? "tilize_uninit"_call : TENSIM_SELF, icb, ocb);
}

}  // namespace ckernel
