#pragma once

#include_next "api/compute/compute_kernel_hw_startup.h"

namespace tensim::older {

// Some older calls do not name the output, and some start the units only if nothing else has.
inline uint32_t output_cb = abi::kNoCb;

template <ckernel::SrcOrder kOrder>
TENSIM_API void start_up(uint32_t icb0, uint32_t icb1, uint32_t ocb) {
    output_cb = ocb;
    ckernel::compute_kernel_hw_startup<kOrder>(icb0, icb1, ocb);
}

}  // namespace tensim::older

namespace ckernel {

template <SrcOrder src_order = SrcOrder::Regular>
TENSIM_API void compute_kernel_hw_startup(uint32_t icb0, uint32_t icb1, uint32_t ocb) TENSIM_PREFERRED {
    tensim::older::start_up<src_order>(icb0, icb1, ocb);
}

TENSIM_API void compute_kernel_hw_startup(uint32_t icb0, uint32_t ocb) TENSIM_PREFERRED {
    compute_kernel_hw_startup(icb0, icb0, ocb);
}

}  // namespace ckernel
