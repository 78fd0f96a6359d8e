// The exponentials that other routines are built on. `fp32` chooses the algorithm that is meant for 32-bit DEST.
#pragma once

#include <optional>

#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

inline constexpr float kLog2E = 1.442695F;
inline constexpr float kLn2 = 0.693147182F;

// Adding this leaves a small number's nearest integer in the low bits.
inline constexpr float kIntegerBias = 0x1.8p23F;

struct Nearest {
    Float value;
    Int integer;
};

// Of x * factor, which is not rounded first.
Nearest nearest_integer(Float x, Float factor);

// 2 ** (biased - 127). The integer part becomes the exponent, and the polynomial is given the fraction times 2 ** 23.
Float power_of_two(Float biased, std::initializer_list<Float> coefficients);
// With the usual parabola.
Float power_of_two(Float biased);

// Good to about 9 bits, and not rounded to bfloat16.
Float exp_coarse(Float x);
Float exp_fine(Float x);
// These two wrap where the exponent overflows.
Float exp_coarse_unguarded(Float x);
Float exp_fine_unguarded(Float x);
// The fine one, or the coarse one rounded to bfloat16.
Float exp_for(bool fp32, Float x);

// 2 ** x, as good as `exp_coarse`.
Float exp2_coarse(Float x);

// factor * e ** x by Taylor's series to the fifth or the seventh power, for a negative x. Underflow gives zero.
Float exp_tail(Float x, bool seventh, std::optional<Float> factor = {});

// The init loads all three programmable constants. The result is not rounded to bfloat16.
void init_expm1(Routine& r, bool fp32);
Float exp_minus_one(Routine& r, Float x, bool fp32);

}  // namespace tensim::sfpu
