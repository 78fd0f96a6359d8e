#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void rdiv_tile_init() { TENSIM_CALL(); }

template <RoundingMode rounding_mode = RoundingMode::None, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void rdiv_tile(uint32_t dst_index, uint32_t value, VectorMode vector_mode = VectorMode::RC) {
    TENSIM_CALL(dst_index, is_fp32_dest_acc_en, value, vector_mode, rounding_mode, __builtin_constant_p(value));
}

}  // namespace ckernel
