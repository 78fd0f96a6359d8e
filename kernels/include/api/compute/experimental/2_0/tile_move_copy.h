#pragma once

#include "api/compute/experimental/2_0/llk_operand.h"
#include "api/compute/tile_move_copy.h"

namespace ckernel::experimental {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void copy_init(tensim::Operand auto src, uint32_t transpose = 0, uint32_t transpose_within_16x16_face = 0) {
    ckernel::copy_init<is_fp32_dest_acc_en>(tensim::as_cb(src), transpose, transpose_within_16x16_face);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void copy_tile(tensim::Operand auto src, uint32_t itile, uint32_t idst) {
    ckernel::copy_tile<is_fp32_dest_acc_en>(tensim::as_cb(src), itile, idst);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void copy_block(tensim::Operand auto src, uint32_t start_itile, uint32_t start_idst, uint32_t ntiles) {
    ckernel::copy_block<is_fp32_dest_acc_en>(tensim::as_cb(src), start_itile, start_idst, ntiles);
}

}  // namespace ckernel::experimental
