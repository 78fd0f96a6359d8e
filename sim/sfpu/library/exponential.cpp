#include "sim/sfpu/library/exponential.hpp"

namespace tensim::sfpu {
namespace {

// ln 2 in two parts, of which the first has so few bits that its product with an exponent is exact.
constexpr float kLn2High = 0.693145752F;
constexpr float kLn2Low = 1.42860677e-6F;

// e ** x is `near_one` with its exponent replaced.
struct Scaled {
    Float near_one;
    Float partial;  // The polynomial before its last step.
    Int exponent;
};

Scaled scaled_exp(Float x) {
    const Int steps = round_to_signed(x * kLog2E, 0x7FFF);
    const Float count = sign_magnitude_to_float(steps);
    const Float rest = mad(count, -kLn2Low, mad(count, -kLn2High, x));
    const Float partial =
        polynomial(rest, {1.0F, 4.99999851e-1F, 1.66664720e-1F, 4.16695364e-2F, 8.37312452e-3F, 1.37805939e-3F});
    const Float near_one = mad(partial, rest, 1.0F);
    return {near_one, partial, biased_exponent(near_one) + bits(copy_sign(as_float(abs(steps)), count))};
}

// The end of expm1, which works on half of the result so that the scale cannot overflow early.
Float saturate_half(Float half, Float count_less_two) {
    const Mask beyond = round_to_signed(abs(count_less_two), 127) >= 127;
    return select(beyond, select(count_less_two < 0.0F, -0.5F, count_less_two * kInfinity), half);
}

}  // namespace

Nearest nearest_integer(Float x, Float factor) {
    const Float biased = mad(x, factor, kIntegerBias);
    return {biased - kIntegerBias, bits(biased) - bits(kIntegerBias)};
}

Float power_of_two(Float biased, std::initializer_list<Float> coefficients) {
    const Float fixed_point = as_float(shift(significand(biased), exponent(biased)));
    return set_exponent(polynomial(sign_magnitude_to_float(fraction(fixed_point)), coefficients),
                        biased_exponent(fixed_point));
}

Float power_of_two(Float biased) {
    return power_of_two(biased, {1.0017248F, 7.839635491371155e-08F, 4.791750143340323e-15F});
}

Float exp_coarse(Float x) { return power_of_two(min(max(mad(x, kLog2E, 127.0F), 0.0F), 255.0F)); }

Float exp_coarse_unguarded(Float x) { return power_of_two(mad(x, kLog2E, 127.0F)); }

Float exp_fine(Float x) {
    const Scaled e = scaled_exp(x);
    const Float finite = select(e.exponent < 1, 0.0F, set_exponent(e.near_one, e.exponent));
    return select(e.exponent < 255, finite, e.partial * kInfinity);
}

Float exp_fine_unguarded(Float x) {
    const Scaled e = scaled_exp(x);
    return set_exponent(e.near_one, e.exponent);
}

Float exp_for(bool fp32, Float x) { return fp32 ? exp_fine(x) : round_to_bf16(exp_coarse(x)); }

void init_expm1(Routine& r, bool fp32) {
    r.set_constant(0, Float(kLog2E));
    r.set_constant(1, Float(fp32 ? -kLn2High : -kLn2));
    r.set_constant(2, Float(fp32 ? 1.666667163e-1F : 1.666259766e-1F));
}

Float exp_minus_one(Routine& r, Float x, bool fp32) {
    const auto [count, steps] = nearest_integer(x, r.constant(0));
    const Float half_scale = as_float((steps << 23) + bits(0.5F));
    const Float offset = half_scale - 0.5F;
    Float rest = mad(count, r.constant(1), x);
    if (!fp32) {
        const Float curve = polynomial(rest, {0.5F, r.constant(2), 4.177856445e-2F, 8.361816406e-3F});
        const Float unscaled = mad(curve, rest * rest, rest);
        return select(count == 0.0F, unscaled, saturate_half(mad(half_scale, unscaled, offset), count - 2.0F) * 2.0F);
    }
    rest = mad(count, -kLn2Low, rest);
    const Float curve = polynomial(
        rest, {0x1.fffffep-2F, r.constant(2), 4.166680202e-2F, 8.333439939e-3F, 1.393107930e-3F, 1.974105835e-4F});
    const Float count_less_one = count - 1.0F;
    const Mask one_step = count_less_one == 0.0F;
    const Float unscaled = mad(curve, rest * rest, select(one_step, rest + 0.5F, rest));
    const Float lost = half_scale - offset - 0.5F;
    const Float half = saturate_half(mad(unscaled, half_scale, lost) + offset, count_less_one - 1.0F);
    return select(count == 0.0F, unscaled, select(one_step, unscaled, half) * 2.0F);
}

}  // namespace tensim::sfpu
