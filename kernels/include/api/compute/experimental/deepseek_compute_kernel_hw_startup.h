#pragma once

#include "api/compute/common.h"
#include "api/compute/compute_kernel_hw_startup.h"

namespace ckernel {
constexpr uint32_t SFPU_FPU = semaphore::UNPACK_MATH_DONE;
}

namespace tensim {

// By these two semaphores the FPU's thread and the SFPU's hand tiles to each other.
TENSIM_API void reset_signals() {
    if (!runs_on(Processor::Unpack)) {
        ckernel::t6_semaphore_init(runs_on(Processor::Math) ? ckernel::semaphore::FPU_SFPU : ckernel::SFPU_FPU, 0, 1);
    }
}

}  // namespace tensim

template <bool enable_math_reconfig_remap = true>
TENSIM_API void deepseek_compute_kernel_init() {
    tensim::reset_signals();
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
        tensim::reset_signals();
        ckernel::compute_kernel_hw_startup(kCb, kCb, kCb);
        tensim::call("llk_math_reconfig_remap"_call, true);
    }
}

template <bool fp32_dest_acc_en = false>
TENSIM_API void deepseek_compute_kernel_hw_startup(uint32_t icb0, uint32_t icb1, uint32_t ocb) {
    tensim::dest_call<fp32_dest_acc_en>("compute_kernel_hw_startup"_call, icb0, icb1, ocb);
}
