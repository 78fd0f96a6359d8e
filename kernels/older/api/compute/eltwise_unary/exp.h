#pragma once

#include_next "api/compute/eltwise_unary/exp.h"

namespace ckernel {

// The second template argument was `fast_and_approx`. The approximation that it turned off is gone, and the accurate
// routine takes its place, because that one also heeds a scale and a vector mode. Since the second argument is now
// `scale_en`, a call that passes a scale with only two of them has the current meaning.
#define TENSIM_OLDER_EXP(name)                                                                                         \
    template <bool approx, std::same_as<bool> auto fast, uint32_t scale = 0x3F800000,                                  \
              InputClamping clamping = InputClamping::ClampToNegative>                                                 \
    TENSIM_REMOVED("`" #name "_init<approx, scale, clamping>`")                                                        \
    TENSIM_API void name##_init() TENSIM_PREFERRED {                                                                   \
        name##_init<approx && fast, scale, clamping>();                                                                \
    }                                                                                                                  \
    template <bool approx, bool fast, typename Mode = VectorMode>                                                      \
    TENSIM_REMOVED("`" #name "<approx>`, since the second template argument is now `scale_en`")                        \
    TENSIM_API void name(uint32_t idst, Mode mode = VectorMode::RC) TENSIM_PREFERRED {                                 \
        name<approx && fast, false, InputClamping::ClampToNegative>(idst, static_cast<VectorMode>(mode));              \
    }                                                                                                                  \
    template <bool approx, bool fast, bool scale_en, bool skip_positive_check = false,                                 \
              InputClamping clamping = InputClamping::ClampToNegative, int iterations = 8, typename Mode = VectorMode> \
    TENSIM_REMOVED("`" #name "<approx, scale_en, clamping, iterations>`")                                              \
    TENSIM_API void name(uint32_t idst, Mode mode = VectorMode::RC, uint16_t scale = p_sfpu::kCONST_1_FP16B) {         \
        name<approx && fast, scale_en, clamping, iterations>(idst, static_cast<VectorMode>(mode), scale);              \
    }                                                                                                                  \
    template <bool approx, bool fast, bool scale_en, bool skip_positive_check, int iterations, typename... Args>       \
    TENSIM_REMOVED("`" #name "<approx, scale_en, clamping, iterations>`")                                              \
    TENSIM_API void name(Args... args) {                                                                               \
        name<approx, fast, scale_en, skip_positive_check, InputClamping::ClampToNegative, iterations>(args...);        \
    }                                                                                                                  \
    template <bool approx = false, std::integral Mode>                                                                 \
    TENSIM_REMOVED("`" #name "` with a `VectorMode`")                                                                  \
    TENSIM_API void name(uint32_t idst, Mode mode) {                                                                   \
        name<approx>(idst, static_cast<VectorMode>(mode));                                                             \
    }

TENSIM_OLDER_EXP(exp_tile)
TENSIM_OLDER_EXP(exp_packthread_tile)

#undef TENSIM_OLDER_EXP

}  // namespace ckernel
