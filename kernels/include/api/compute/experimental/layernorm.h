#pragma once

#include "api/compute/common.h"
#include "tensim/compute/forms.h"

namespace ckernel {

TENSIM_API void sub_bcast_cols_compensated_init(uint32_t /*icb0*/, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL();
}

TENSIM_API void sub_bcast_cols_compensated(uint32_t input_cb, uint32_t split_mean_cb, uint32_t input_tile,
                                           uint32_t dst_tile, uint32_t tile_count) {
    for (uint32_t i = 0; i < tile_count; ++i) {
        TENSIM_CALL(input_cb, split_mean_cb, input_tile + i, 0, dst_tile + i,
                    tensim::kElementwise<EltwiseBinaryType::ELWSUB, BroadcastType::COL>, i);
    }
}

}  // namespace ckernel
