#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

template <SrcOrder src_order = SrcOrder::Regular>
TENSIM_API void compute_kernel_hw_startup(uint32_t icb0, uint32_t icb1, uint32_t ocb) {
    constexpr bool kRegular = src_order == SrcOrder::Regular;
    TENSIM_CALL(kRegular ? icb0 : icb1, kRegular ? icb1 : icb0, ocb);
}

TENSIM_API void compute_kernel_hw_startup(uint32_t icb0, uint32_t ocb) { compute_kernel_hw_startup(icb0, icb0, ocb); }

// DEST keeps the width that the kernel was configured with.
TENSIM_API void enable_fp32_dest_acc() {
    if constexpr (!DST_ACCUM_MODE) {
        tensim::unmodelled("`enable_fp32_dest_acc` in a kernel without fp32_dest_acc_en");
    }
}

TENSIM_API void disable_fp32_dest_acc() {
    if constexpr (DST_ACCUM_MODE) {
        tensim::unmodelled("`disable_fp32_dest_acc` in a kernel with fp32_dest_acc_en");
    }
}

template <bool enable>
TENSIM_API void set_fp32_dest_acc() {
    enable ? enable_fp32_dest_acc() : disable_fp32_dest_acc();
}

template <bool enable>
TENSIM_API void restore_fp32_dest_acc() {
    set_fp32_dest_acc<DST_ACCUM_MODE>();
}

}  // namespace ckernel
