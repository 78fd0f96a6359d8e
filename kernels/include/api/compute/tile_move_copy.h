#pragma once

#include "api/compute/common_globals.h"
#include "api/compute/reconfig_data_format.h"
#include "llk_math_unary_datacopy_api.h"
#include "llk_unpack_A_api.h"

namespace ckernel {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void copy_init(uint32_t cbid, uint32_t transpose = 0, uint32_t transpose_within_16x16_face = 0,
                          uint32_t /*call_line*/ = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, cbid, transpose, transpose_within_16x16_face);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void copy_tile(uint32_t in_cb_id, uint32_t in_tile_index, uint32_t dst_tile_index) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, in_cb_id, in_tile_index, dst_tile_index);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void copy_block(uint32_t in_cb_id, uint32_t start_in_tile_index, uint32_t start_dst_tile_index,
                           uint32_t ntiles) {
    TENSIM_EACH(tile, ntiles) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, in_cb_id, start_in_tile_index + tile,
                                               start_dst_tile_index + tile);
    }
}

// On Blackhole this only clears an idle bank of SrcA, which no call can see.
TENSIM_API void dummy_unpack(uint32_t /*cb_id*/) { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_DEPRECATED_IN_OLDER("`copy_init`")
TENSIM_API void copy_tile_init(uint32_t cbid, uint32_t /*call_line*/ = 0) {
    copy_init<is_fp32_dest_acc_en>(cbid);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_DEPRECATED_IN_OLDER("`copy_init`")
TENSIM_API void copy_tile_to_dst_init_short(uint32_t cbid, uint32_t transpose = 0,
                                            uint32_t transpose_within_16x16_face = 0, uint32_t /*call_line*/ = 0) {
    copy_init<is_fp32_dest_acc_en>(cbid, transpose, transpose_within_16x16_face);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_DEPRECATED_IN_OLDER("`reconfig_data_format_srca` and then `copy_init`")
TENSIM_API void copy_tile_to_dst_init_short_with_dt(uint32_t old_cbid, uint32_t new_cbid, uint32_t transpose = 0) {
    reconfig_data_format_srca(old_cbid, new_cbid);
    copy_init<is_fp32_dest_acc_en>(new_cbid, transpose);
}

}  // namespace ckernel
