#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

template <SrcOrder src_order = SrcOrder::Regular>
TENSIM_API void compute_kernel_hw_startup(uint32_t icb0, uint32_t icb1, uint32_t ocb) {
    constexpr bool kRegular = src_order == SrcOrder::Regular;
    TENSIM_CALL(kRegular ? icb0 : icb1, kRegular ? icb1 : icb0, ocb);
}

TENSIM_API void compute_kernel_hw_startup(uint32_t icb0, uint32_t ocb) { compute_kernel_hw_startup(icb0, icb0, ocb); }

}  // namespace ckernel
