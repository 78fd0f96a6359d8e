#pragma once

#include "api/compute/experimental/2_0/llk_operand.h"
#include "api/compute/transpose.h"

namespace ckernel::experimental {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void transpose_init(tensim::Operand auto src) {
    ckernel::transpose_init<is_fp32_dest_acc_en>(tensim::as_cb(src));
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void transpose_tile(tensim::Operand auto src, uint32_t itile, uint32_t idst) {
    ckernel::transpose_tile<is_fp32_dest_acc_en>(tensim::as_cb(src), itile, idst);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void transpose_block(tensim::Operand auto src, uint32_t start_itile, uint32_t start_idst, uint32_t ntiles) {
    ckernel::transpose_block<is_fp32_dest_acc_en>(tensim::as_cb(src), start_itile, start_idst, ntiles);
}

}  // namespace ckernel::experimental
