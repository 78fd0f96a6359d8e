#pragma once

#include "api/compute/common.h"

namespace ckernel {

TENSIM_API void pack_block_contiguous_init(uint32_t ocb) { TENSIM_CALL(ocb); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_block_contiguous(uint32_t ifrom_dst, uint32_t ocb, uint32_t num_tiles) {
    TENSIM_EACH(tile, num_tiles) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ifrom_dst, ocb, num_tiles, tile);
    }
}

}  // namespace ckernel
