#include "sim/sfpu/library/sigmoid.hpp"

#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/roots.hpp"

namespace tensim::sfpu {
namespace {

Float coarse_tanh(Routine& r, Float x) {
    return min(polynomial(abs(x), {0.0F, 0.999004364013671875F, 3.0897438526153564e-2F, -0.48906597495079041F,
                                   r.constant(2), r.constant(1), r.constant(0)}),
               1.0F);
}

// h / (h + 1), where h is half of expm1(2 |x|).
Float fine_tanh(Routine& r, Float x) {
    const Int steps = round_to_unsigned(x * r.constant(0), 255);
    const Float twice = magnitude(x + x);
    const Float rest = mad(sign_magnitude_to_float(steps), r.constant(1), twice);
    const Float curve =
        polynomial(rest, {0.5F, r.constant(2), 4.166680202e-2F, 8.331298828e-3F, 1.393318176e-3F, 1.974105835e-4F});
    const Float half_scale = set_exponent(0.0F, steps + 126);
    const Float top = mad(mad(curve, rest * rest, rest), half_scale, half_scale - 0.5F);
    const Float bottom = top + 1.0F;

    const Float estimate = approx_reciprocal(bottom);
    const Float inverse = mad(estimate, mad(-bottom, estimate, 1.0F), estimate);
    const Float quotient = top * inverse;
    const Float refined = mad(mad(-bottom, quotient, top), inverse, quotient);

    // One step down makes infinity finite and leaves NaN a NaN.
    const Float saturated = mad(as_float(bits(twice) - 1), 0.0F, 1.0F);
    return select(steps < 61, select(biased_exponent(x) >= 115, refined, x), saturated);
}

}  // namespace

Float sigmoid(Routine& r, Float x, bool fp32) {
    return reciprocal(r, (fp32 ? exp_fine(-x) : exp_coarse(-x)) + 1.0F, fp32 ? 2 : 1);
}

void init_tanh(Routine& r, bool fp32) {
    r.set_constant(0, Float(fp32 ? 2 * kLog2E : 5.8767339214682579e-3F));
    r.set_constant(1, Float(fp32 ? -kLn2 : -6.6649019718170166e-2F));
    r.set_constant(2, Float(fp32 ? 1.666667163e-1F : 0.28191763162612915F));
}

Float hyperbolic_tangent(Routine& r, Float x, bool fp32) {
    return copy_sign(fp32 ? fine_tanh(r, x) : coarse_tanh(r, x), x);
}

}  // namespace tensim::sfpu
