#pragma once

#include_next "api/compute/untilize.h"

namespace ckernel {

TENSIM_REMOVED("`compute_kernel_hw_startup(icb, ocb)` and then `untilize_init(icb)`")
TENSIM_API void untilize_init(uint32_t icb, uint32_t ocb) {
    compute_kernel_hw_startup(icb, ocb);
    untilize_init(icb);
}

TENSIM_RENAMED(untilize_init_short, untilize_init)

}  // namespace ckernel
