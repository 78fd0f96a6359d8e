// bfloat16 on the RISC-V, as raw bits.
#pragma once

#include "internal/risc_attribs.h"

inline constexpr uint16_t BFLOAT16_SIGN_MASK = 0x8000;
inline constexpr uint16_t BFLOAT16_EXPONENT_MASK = 0x7F80;
inline constexpr uint16_t BFLOAT16_MANTISSA_MASK = 0x7F;
inline constexpr uint16_t BFLOAT16_MAGNITUDE_MASK = BFLOAT16_EXPONENT_MASK | BFLOAT16_MANTISSA_MASK;
inline constexpr uint16_t POS_INF_BFLOAT16 = BFLOAT16_EXPONENT_MASK;
inline constexpr uint16_t NEG_INF_BFLOAT16 = BFLOAT16_SIGN_MASK | POS_INF_BFLOAT16;
inline constexpr uint16_t NAN_BFLOAT16 = BFLOAT16_MAGNITUDE_MASK;

struct FloatBits {
    TENSIM_API explicit FloatBits(float value)
        : high16(std::bit_cast<uint32_t>(value) >> 16), low16(std::bit_cast<uint32_t>(value)) {}

    uint16_t high16;
    uint16_t low16;
};

TENSIM_API float bf16_to_fp32(uint16_t bf16) { return std::bit_cast<float>(uint32_t{bf16} << 16); }
TENSIM_API uint16_t fp32_to_bf16_truncate(float x) { return FloatBits(x).high16; }

// To nearest-even, with no care for NaNs.
TENSIM_API uint16_t fp32_to_bf16(float x) {
    const FloatBits bits(x);
    return bits.high16 + (bits.low16 + bits.high16 % 2 > 0x8000 ? 1 : 0);
}

// By sign and magnitude, so +0 is above -0 and NaNs lie beyond the infinities.
TENSIM_API bool bfloat16_greater(uint16_t bf16_a, uint16_t bf16_b) {
    return ((bf16_a | bf16_b) & BFLOAT16_SIGN_MASK) != 0 ? bf16_a < bf16_b : bf16_a > bf16_b;
}
