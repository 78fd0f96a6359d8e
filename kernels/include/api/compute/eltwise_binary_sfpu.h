#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/binary_compare.h"
#include "tensim/vector/offered.h"

namespace ckernel {

TENSIM_API void add_binary_tile_init() { TENSIM_CALL(); }

template <DstRoundingMode dst_rounding_mode = DstRoundingMode::Default, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst, is_fp32_dest_acc_en, dst_rounding_mode);
}

TENSIM_API void sub_binary_tile_init() { TENSIM_CALL(); }

template <DstRoundingMode dst_rounding_mode = DstRoundingMode::Default, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst, is_fp32_dest_acc_en, dst_rounding_mode);
}

TENSIM_API void rsub_binary_tile_init() { TENSIM_CALL(); }

template <DstRoundingMode dst_rounding_mode = DstRoundingMode::Default, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void rsub_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst, is_fp32_dest_acc_en, dst_rounding_mode);
}

TENSIM_API void mul_binary_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst, is_fp32_dest_acc_en);
}

TENSIM_API void div_binary_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void div_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst, is_fp32_dest_acc_en);
}

TENSIM_API void power_binary_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void power_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst, is_fp32_dest_acc_en);
}

}  // namespace ckernel
