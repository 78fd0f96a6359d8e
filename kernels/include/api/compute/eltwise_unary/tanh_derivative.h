#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

template <bool fast_and_approx = false>
TENSIM_API void tanh_derivative_tile_init() {
    TENSIM_CALL();
}

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tanh_derivative_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

}  // namespace ckernel
