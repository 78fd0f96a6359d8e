// The part of bcast.h that spreads one operand's first row, column or value over a tile.
#pragma once

#include "api/compute/common.h"

namespace ckernel {

template <BroadcastType bcast_type, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void unary_bcast_init(uint32_t icb) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, 0, 0, bcast_type);
}

template <BroadcastType bcast_type, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void unary_bcast(uint32_t icb, uint32_t in_tile_index, uint32_t dst_tile_index) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, in_tile_index, dst_tile_index, bcast_type);
}

// On Blackhole there is nothing to undo.
template <BroadcastType bcast_type>
TENSIM_API void unary_bcast_uninit(uint32_t /*icb*/) {}

}  // namespace ckernel
