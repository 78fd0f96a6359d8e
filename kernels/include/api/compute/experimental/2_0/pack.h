#pragma once

#include "api/compute/common.h"
#include "api/compute/experimental/2_0/llk_operand.h"

namespace ckernel::experimental {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_init(tensim::Operand auto out) {
    ckernel::set_fp32_dest_acc<is_fp32_dest_acc_en>();
    ckernel::pack_init(tensim::as_cb(out));
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_tile(tensim::Operand auto out, uint32_t itile, uint32_t ifrom_dst) {
    ckernel::pack_tile<true, is_fp32_dest_acc_en>(ifrom_dst, tensim::as_cb(out), itile);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_block(tensim::Operand auto out, uint32_t ifrom_dst, uint32_t ntiles, uint32_t start_out_tile = 0) {
    TENSIM_EACH(tile, ntiles) {
        experimental::pack_tile<is_fp32_dest_acc_en>(out, start_out_tile + tile, ifrom_dst + tile);
    }
}

}  // namespace ckernel::experimental
