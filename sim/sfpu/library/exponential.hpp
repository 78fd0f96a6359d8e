// The exponentials that other routines are built on. `fp32` chooses the algorithm that is meant for 32-bit DEST.
#pragma once

#include <optional>

#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

inline constexpr float kLog2E = 1.442695F;
inline constexpr float kLn2 = 0.693147182F;

// ln 2 in two parts, of which the first has so few bits that its product with an exponent is exact.
inline constexpr float kLn2High = 0.693145752F;
inline constexpr float kLn2Low = 1.42860677e-6F;

// Adding this leaves a small number's nearest integer in the low bits.
inline constexpr float kIntegerBias = 0x1.8p23F;

struct Nearest {
    Float value;
    Int integer;
};

// Of x * factor, which is not rounded first.
Nearest nearest_integer(Float x, Float factor);

// x - count * ln 2, with a shorter first part of ln 2 than the one above.
Float less_doublings(Float x, Float count);
// near_one * 2 ** steps, or zero if that is too small.
Float scale_or_flush(Float near_one, Int steps);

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

// Attention's, by a parabola or a quartic about the nearest power of two. It is not rounded to bfloat16.
Float exp_polynomial(Float x, bool quartic);

// 2 ** x, as good as `exp_coarse`.
Float exp2_coarse(Float x);

// factor * e ** x by Taylor's series to the fifth or the seventh power, for a negative x. Underflow gives zero.
Float exp_tail(Float x, bool seventh, std::optional<Float> factor = {});

// The init loads all three programmable constants. The result is not rounded to bfloat16.
void init_expm1(Routine& r, bool fp32);
Float exp_minus_one(Routine& r, Float x, bool fp32);
// (e ** x - 1 - x) / x ** 2 for a small x, after the same init.
Float expm1_curve(Routine& r, Float x, bool fp32);

}  // namespace tensim::sfpu
