#pragma once

#include "api/compute/common_globals.h"
#include "tensim/vector/offered.h"

namespace ckernel {

TENSIM_API void sqrt_tile_init() { TENSIM_CALL(); }

template <bool FAST_APPROX = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sqrt_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, FAST_APPROX);
}

}  // namespace ckernel
