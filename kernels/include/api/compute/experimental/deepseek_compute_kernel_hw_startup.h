// On the card the first two also reset a pair of Tensix semaphores, which only calls without a model use.
#pragma once

#include "api/compute/compute_kernel_hw_startup.h"

template <bool enable_math_reconfig_remap = true>
TENSIM_API void deepseek_compute_kernel_init() {
    ckernel::compute_kernel_hw_startup(0, 0, 0);
    if constexpr (enable_math_reconfig_remap) {
        tensim::call("llk_math_reconfig_remap"_call, true);
    }
}

constexpr uint32_t DEEPSEEK_NO_PRESENT_CB = tensim::abi::kNoCb;

constexpr uint32_t deepseek_first_present_cb() {
    uint32_t first = DEEPSEEK_NO_PRESENT_CB;
    for (uint32_t cb = sizeof unpack_src_format; cb-- > 0;) {
        first = unpack_src_format[cb] == static_cast<uint8_t>(DataFormat::Invalid) ? first : cb;
    }
    return first;
}

TENSIM_API void deepseek_compute_kernel_init_present() {
    if constexpr (constexpr uint32_t kCb = deepseek_first_present_cb(); kCb != DEEPSEEK_NO_PRESENT_CB) {
        ckernel::compute_kernel_hw_startup(kCb, kCb, kCb);
        tensim::call("llk_math_reconfig_remap"_call, true);
    }
}

template <bool fp32_dest_acc_en = false>
TENSIM_API void deepseek_compute_kernel_hw_startup(uint32_t icb0, uint32_t icb1, uint32_t ocb) {
    tensim::dest_call<fp32_dest_acc_en>("compute_kernel_hw_startup"_call, icb0, icb1, ocb);
}
