#pragma once

#include "api/compute/experimental/2_0/llk_operand.h"
#include "api/compute/tilize.h"

namespace ckernel::experimental {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tilize_init(tensim::Operand auto in, uint32_t block, tensim::Operand auto out) {
    ckernel::tilize_init<is_fp32_dest_acc_en>(tensim::as_cb(in), block, tensim::as_cb(out));
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tilize_block(tensim::Operand auto in, uint32_t block, tensim::Operand auto out,
                             uint32_t input_tile_index = 0, uint32_t output_tile_index = 0) {
    ckernel::tilize_block<is_fp32_dest_acc_en>(tensim::as_cb(in), block, tensim::as_cb(out), input_tile_index,
                                               output_tile_index);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tilize_uninit(tensim::Operand auto in, tensim::Operand auto out) {
    ckernel::set_fp32_dest_acc<is_fp32_dest_acc_en>();
    ckernel::tilize_uninit(tensim::as_cb(in), tensim::as_cb(out));
}

}  // namespace ckernel::experimental
