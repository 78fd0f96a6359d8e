#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void add_binary_tile_init() { tensim::call(tensim::Call::AddBinaryTileInit); }

template <DstRoundingMode dst_rounding_mode = DstRoundingMode::Default, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    tensim::dest_call<is_fp32_dest_acc_en>(tensim::Call::AddBinaryTile, idst0, idst1, odst, dst_rounding_mode);
}

TENSIM_API void sub_binary_tile_init() { tensim::call(tensim::Call::SubBinaryTileInit); }

template <DstRoundingMode dst_rounding_mode = DstRoundingMode::Default, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    tensim::dest_call<is_fp32_dest_acc_en>(tensim::Call::SubBinaryTile, idst0, idst1, odst, dst_rounding_mode);
}

TENSIM_API void mul_binary_tile_init() { tensim::call(tensim::Call::MulBinaryTileInit); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    tensim::dest_call<is_fp32_dest_acc_en>(tensim::Call::MulBinaryTile, idst0, idst1, odst,
                                           DstRoundingMode::NearestEven);
}

}  // namespace ckernel
