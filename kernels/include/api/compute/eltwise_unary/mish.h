#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

template <bool APPROXIMATION_MODE>
TENSIM_API void mish_tile_init() {
    TENSIM_CALL(APPROXIMATION_MODE);
}

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mish_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, APPROXIMATION_MODE);
}

}  // namespace ckernel
