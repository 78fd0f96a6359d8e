#pragma once

#include "api/compute/common_globals.h"
#include "tensim/vector/offered.h"

namespace ckernel {

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void log1p_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void log1p_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

}  // namespace ckernel
