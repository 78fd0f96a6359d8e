// float32 on the RISC-V, as raw bits.
#pragma once

#include "tensim/call.h"

inline constexpr uint32_t FLOAT32_SIGN_MASK = 0x8000'0000;
inline constexpr uint32_t FLOAT32_EXPONENT_MASK = 0x7F80'0000;
inline constexpr uint32_t FLOAT32_MANTISSA_MASK = 0x7F'FFFF;
inline constexpr uint32_t FLOAT32_MAGNITUDE_MASK = FLOAT32_EXPONENT_MASK | FLOAT32_MANTISSA_MASK;
inline constexpr uint32_t POS_INF_FLOAT32 = FLOAT32_EXPONENT_MASK;
inline constexpr uint32_t NEG_INF_FLOAT32 = FLOAT32_SIGN_MASK | POS_INF_FLOAT32;
inline constexpr uint32_t NAN_FLOAT32 = FLOAT32_MAGNITUDE_MASK;

// As IEEE 754 has it: the zeros are equal, and a NaN is unordered.
TENSIM_API bool float32_greater(uint32_t f32_a, uint32_t f32_b) {
    const uint32_t larger = std::max(f32_a & FLOAT32_MAGNITUDE_MASK, f32_b & FLOAT32_MAGNITUDE_MASK);
    return larger != 0 && larger <= POS_INF_FLOAT32 &&
           (((f32_a | f32_b) & FLOAT32_SIGN_MASK) != 0 ? f32_a < f32_b : f32_a > f32_b);
}
