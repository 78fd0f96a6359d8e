#pragma once

#include "api/compute/common_globals.h"
#include "api/compute/reconfig_data_format.h"

namespace ckernel {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void copy_init(uint32_t cbid, uint32_t transpose = 0, uint32_t transpose_within_16x16_face = 0,
                          uint32_t /*call_line*/ = 0) {
    if (transpose != 0 || transpose_within_16x16_face != 0) {
        tensim::unmodelled("`copy_init` with a transpose");
    }
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, cbid);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void copy_tile_init(uint32_t cbid, uint32_t /*call_line*/ = 0) {
    copy_init<is_fp32_dest_acc_en>(cbid);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void copy_tile(uint32_t in_cb_id, uint32_t in_tile_index, uint32_t dst_tile_index) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, in_cb_id, in_tile_index, dst_tile_index);
}

}  // namespace ckernel
