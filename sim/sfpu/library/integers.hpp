// What routines share for 32-bit integers, which the vector unit can neither order nor multiply in one instruction.
#pragma once

#include "sim/sfpu/values.hpp"

namespace tensim::sfpu {

inline constexpr uint32_t kMostUInt16 = 0xFFFF;

// Unlike `a < b`, this is right where the difference overflows.
inline Mask is_less(Int a, Int b, bool is_signed) {
    return sign_set(select(sign_set(a ^ b), is_signed ? a : b, a - b));
}

// The low 32 bits of the product, where `small` has at most 23 bits.
inline Int multiply_by_small(Int a, Int small) {
    return multiply23_low(a, small) + ((multiply23_high(a, small) + multiply23_low(a >> 23, small)) << 23);
}

inline Int negate_if(Mask condition, Int a) { return select(condition, -a, a); }

// The most negative integer is its own magnitude, and would convert to -0.
inline Float magnitude_to_float(Int size) { return select(sign_set(size), 0x1p31F, sign_magnitude_to_float(size)); }

}  // namespace tensim::sfpu
