#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

template <bool out_of_order_output = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_tile(uint32_t ifrom_dst, uint32_t icb, uint32_t output_tile_index = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ifrom_dst, icb, output_tile_index, out_of_order_output);
}

}  // namespace ckernel
