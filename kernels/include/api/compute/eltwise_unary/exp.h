#pragma once

#include "api/compute/common_globals.h"
#include "tensim/vector/offered.h"

namespace ckernel {

enum class InputClamping : uint8_t { None, ClampToNegative };

template <bool approx = false, uint32_t scale = 0x3F800000,
          InputClamping input_clamping = InputClamping::ClampToNegative, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void exp_tile_init()
    TENSIM_CHANGED_IF(approx&& scale <= 1,
                      "exp_tile_init => `exp_tile_init<approx>`, since the second template argument is now a scale") {
    TENSIM_CALL(is_fp32_dest_acc_en, approx, input_clamping, scale);
}

template <bool approx = false, uint32_t scale = 0x3F800000,
          InputClamping input_clamping = InputClamping::ClampToNegative, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void exp_packthread_tile_init()
    TENSIM_CHANGED_IF(approx&& scale <= 1,
                      "exp_packthread_tile_init => `exp_packthread_tile_init<approx>`, since the second template "
                      "argument is now a scale") {
    TENSIM_CALL(is_fp32_dest_acc_en, approx, input_clamping, scale);
}

template <bool approx = false, bool scale_en = false, InputClamping input_clamping = InputClamping::ClampToNegative,
          int iterations = 8, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void exp_tile(uint32_t idst, VectorMode vector_mode = VectorMode::RC,
                         uint16_t scale = p_sfpu::kCONST_1_FP16B) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, approx, input_clamping, vector_mode, iterations, scale_en, scale,
                __builtin_constant_p(scale));
}

template <bool approx = false, bool scale_en = false, InputClamping input_clamping = InputClamping::ClampToNegative,
          int iterations = 8, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void exp_packthread_tile(uint32_t idst, VectorMode vector_mode = VectorMode::RC,
                                    uint16_t scale = p_sfpu::kCONST_1_FP16B) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, approx, input_clamping, vector_mode, iterations, scale_en, scale,
                __builtin_constant_p(scale));
}

}  // namespace ckernel
