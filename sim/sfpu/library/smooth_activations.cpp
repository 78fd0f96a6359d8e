// Activations that are built on the exponential or the hyperbolic tangent.
#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/literals.hpp"
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/roots.hpp"
#include "sim/sfpu/library/sigmoid.hpp"

namespace tensim::sfpu {
namespace {

// alpha * (e ** x - 1) for the ELU family. It needs no init, and wraps where it would overflow.
Float elu_curve(Float x, Float alpha, bool literal, bool float32_input) {
    const Float bounded = max(x, -87.0F);
    const auto [count, steps] = nearest_integer(bounded, kLog2E);
    const Float rest = less_doublings(bounded, count);
    const Float slope =
        float32_input
            ? polynomial(rest, {1.0F, 0.5F, 1.6666504741e-1F, 4.16662395e-2F, 8.3691505715e-3F, 1.394858351e-3F})
            : polynomial(rest, {1.0F, 4.9999371171e-1F, 1.6666433215e-1F, 4.1875664145e-2F, 8.3751315251e-3F});
    const Float power = set_exponent(1.0F, steps + 127);
    if (is_left_out(alpha, literal)) {  // Its sign moves into the operands.
        return mad(times(power, alpha, true), rest * slope, times(power - 1.0F, alpha, true));
    }
    return alpha * mad(power, rest * slope, power - 1.0F);
}

// slot, alpha, fp32 DEST, float32 input, whether alpha is a literal
void elu(Routine& r) {
    unary(r, [&](Float x) {
        return round_unless(r.flag(2), select(x < 0.0F, elu_curve(x, r.float_arg(1), r.flag(4), r.flag(3)), x));
    });
}

// slot, alpha, 1 / alpha, fp32 DEST, float32 input, whether each scalar is a literal
void celu(Routine& r) {
    unary(r, [&](Float x) {
        const Float curve = elu_curve(times(x, r.float_arg(2), r.flag(6)), r.float_arg(1), r.flag(5), r.flag(4));
        return round_unless(r.flag(3), select(x < 0.0F, curve, x));
    });
}

// slot, scale, alpha, fp32 DEST, float32 input, whether each scalar is a literal.
// The RISC-V multiplies the two scalars, as IEEE does.
void selu(Routine& r) {
    const Float depth = std::bit_cast<float>(r.arg(1)) * std::bit_cast<float>(r.arg(2));
    unary(r, [&](Float x) {
        const Float negative = elu_curve(x, depth, r.flag(5) && r.flag(6), r.flag(4));
        return round_unless(r.flag(3), select(x < 0.0F, negative, times(x, r.float_arg(1), r.flag(5))));
    });
}

void init_xielu(Routine& r) {
    r.set_constant(0, Float(kLog2E));
    r.set_constant(1, Float(-1e-6F));
    r.set_constant(2, Float(-9.999995427e-7F));  // expm1 of the last
}

// alpha * (e ** x - 1 - x) + x / 2
Float negative_xielu(Routine& r, Float x, Float alpha, bool literal) {
    const Float half = 0.5F * x;
    const auto [count, steps] = nearest_integer(max(x * r.constant(0), -126.5F), 1.0F);
    const Float taylor = polynomial(less_doublings(x, count),
                                    {1.0F, 1.0F, 0.5F, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040});
    const Float far = scale_or_flush(taylor, steps) - 1.0F - x;
    const Float series =
        polynomial(x, {0.50000006F, 0.166666672F, 4.16650884e-2F, 8.33318848e-3F, 1.40039076e-3F, 1.99588379e-4F});
    // Once a literal 1 or -1 is left out, the product before it fuses with the sum.
    const Float near =
        is_left_out(alpha, literal) ? mad(times(x * x, alpha, true), series, half) : mad(alpha, x * x * series, half);
    return select(x >= r.constant(1), mad(alpha, r.constant(2) - x, half),
                  select(x > -0.5F, near, mad(alpha, far, half)));
}

// slot, alpha for positive x, alpha for the rest, fp32 DEST, whether the second alpha is a literal
void xielu(Routine& r) {
    unary(r, [&](Float x) {
        const Float positive = mad(r.float_arg(1) * x, x, 0.5F * x);
        return round_unless(r.flag(3), select(x > 0.0F, positive, negative_xielu(r, x, r.float_arg(2), r.flag(4))));
    });
}

void softsign(Routine& r) {
    unary(r, [&](Float x) { return x * reciprocal(r, abs(x) + 1.0F, r.approx() ? 0 : 2); });
}

// approximate
void init_mish(Routine& r) {
    if (!r.flag(0)) {
        init_reciprocal(r);
    }
}

// slot, fp32 DEST, approximate. With u = e ** x, tanh(softplus x) is 1 - 2 / ((u + 1) ** 2 + 1).
void mish(Routine& r) {
    const bool fp32 = r.flag(1);
    const bool approx = r.flag(2);
    unary(r, [&](Float x) {
        const Float u = approx ? round_unless(fp32, exp_coarse(x)) : exp_for(fp32, x);
        const Float next = u + 1.0F;
        const Float inverse = reciprocal(r, mad(next, next, 1.0F), newton_steps(fp32, approx));
        const Float gate = select(x < 0.0F, u * (u + 2.0F) * inverse, mad(-2.0F, inverse, 1.0F));
        return round_unless(fp32, select(x < 8.0F, x * gate, x));
    });
}

// fp32 DEST
void init_tanhshrink(Routine& r) {
    if (r.flag(0)) {
        init_reciprocal(r);
    }
}

Float fine_tanhshrink(Routine& r, Float x) {
    const Float size = magnitude(x);
    const Float square = x * x;
    const Float near = x * square *
                       polynomial(square, {3.3333331347e-1F, -1.3333128393e-1F, 5.3934831172e-2F, -2.1660288796e-2F,
                                           8.2192532718e-3F, -2.5107525289e-3F, 4.207926977e-4F});
    const Float logistic = reciprocal(r, exp_fine_unguarded(-2.0F * min(size, 9.0F)) + 1.0F);
    return select(size > 1.0F, copy_sign(size - mad(2.0F, logistic, -1.0F), x), near);
}

Float coarse_tanhshrink(Float x) {
    const Float size = magnitude(x);
    const Float square = x * x;
    const Float near =
        x * square * polynomial(square, {3.3329936862e-1F, -1.3223160803e-1F, 4.8076551408e-2F, -1.076292526e-2F});
    const Float tanh = polynomial(size, {6.1829000893e-2F, 1.0561303143F, -4.0859283753e-1F, 5.3348409333e-2F});
    return round_to_bf16(select(size > 1.0F, x - copy_sign(min(tanh, 1.0F), x), near));
}

// slot, fp32 DEST
void tanhshrink(Routine& r) {
    unary(r, [&](Float x) { return r.flag(1) ? fine_tanhshrink(r, x) : coarse_tanhshrink(x); });
}

void init_tanh_derivative(Routine& r) {
    r.set_constant(0, Float(4.99999851e-1F));
    r.set_constant(1, Float(1.6666472e-1F));
    r.set_constant(2, Float(4.16695364e-2F));
}

// top / (1 + top / 4) ** 2, which keeps what each sum of the divisor loses.
Float compensated_quotient(Float top) {
    const Float factor = mad(top, 0.0625F, 0.5F);
    const Float factor_error = mad(top, 0.0625F, 0.5F - factor);
    const Float bottom = mad(top, factor, 1.0F);
    const Float bottom_error = mad(top, factor_error, mad(top, factor, 1.0F - bottom));
    const Float inverse = positive_reciprocal(bottom, true);
    const Float quotient = top * inverse;
    return mad(mad(-quotient, bottom_error, mad(-quotient, bottom, top)), inverse, quotient);
}

// slot, fp32 DEST. With u = e ** -2|x|, it is 4u / (1 + u) ** 2.
void tanh_derivative(Routine& r) {
    unary(r, [&](Float x) {
        const Float power = magnitude(x) * -2.0F;
        const auto [count, steps] = nearest_integer(power, kLog2E);
        const Float near_one =
            polynomial(less_doublings(power, count),
                       {1.0F, 1.0F, r.constant(0), r.constant(1), r.constant(2), 8.37312452e-3F, 1.37805939e-3F});
        const Float result = compensated_quotient(scale_or_flush(near_one, steps + 2));
        return round_unless(r.flag(1), select(magnitude(x) < 45.0F, result, 0.0F));
    });
}

// x, e ** -x, result
void logsigmoid(Routine& r) {
    binary(r, [](Float x, Float exp_minus_x) {
        const Float softplus = polynomial(-x, {0.6924354434013367F, 0.49275708198547363F, 0.12142381817102432F,
                                               3.1102809589356184e-3F, -3.30807245336473e-3F, -2.8794066747650504e-4F,
                                               5.3185409342404455e-5F, 7.1853546614875086e-6F, 7.4961114648886e-8F});
        return select(x > 4.0F, -exp_minus_x, select(x > -4.0F, -softplus, x));
    });
}

// These use the coarse tanh for either width of DEST.
void init_softcap(Routine& r) { init_tanh(r, false); }

// slot, cap, 1 / cap, whether each is a literal
void softcap(Routine& r) {
    unary(r, [&](Float x) {
        const Float tanh = hyperbolic_tangent(r, times(x, r.float_arg(2), r.flag(4)), false);
        return round_unless(r.wide(), times(tanh, r.float_arg(1), r.flag(3)));
    });
}

// gate, up, result, vector mode. The programmable constants are all tanh's, so the sigmoid brings its own.
void situ_glu(Routine& r) {
    const auto capped = [&](Float x, float cap) { return hyperbolic_tangent(r, x * (1 / cap), false) * cap; };
    r.cover(r.arg(3));
    binary(r, [&](Float gate, Float up) {
        const Float bottom = (r.wide() ? exp_fine(-gate) : exp_coarse(-gate)) + 1.0F;
        const Float logistic = reciprocal_with(2.0F, bottom, newton_steps(r.wide()));
        return round_unless(r.wide(), capped(gate, 4.0F) * logistic * capped(up, 25.0F));
    });
}

// gate, up, result, vector mode
void clamped_silu_glu(Routine& r) {
    constexpr float kLimit = 10.0F;
    r.cover(r.arg(3));
    binary(r, [&](Float gate, Float up) {
        const Float low = min(gate, kLimit);
        return round_unless(r.wide(), low * sigmoid(r, low, r.wide()) * min(max(up, -kLimit), kLimit));
    });
}

}  // namespace

std::span<const Entry> smooth_activations_entries() {
    static constexpr Entry kEntries[] = {
        {"elu_tile_init", plain_init},
        {"elu_tile", elu},
        {"celu_tile_init", plain_init},
        {"celu_tile", celu},
        {"selu_tile_init", plain_init},
        {"selu_tile", selu},
        {"selu_tile_init_pack", plain_init, Thread::Pack},
        {"selu_tile_pack", selu, Thread::Pack},
        {"xielu_tile_init", init_xielu},
        {"xielu_tile", xielu},
        {"softsign_tile_init", init_reciprocal_unless_approx},
        {"softsign_tile", softsign},
        {"mish_tile_init", init_mish},
        {"mish_tile", mish},
        {"tanhshrink_tile_init", init_tanhshrink},
        {"tanhshrink_tile", tanhshrink},
        {"tanh_derivative_tile_init", init_tanh_derivative},
        {"tanh_derivative_tile", tanh_derivative},
        {"logsigmoid_tile_init", plain_init},
        {"logsigmoid_tile", logsigmoid},
        {"softcap_tile_init", init_softcap},
        {"softcap_tile", softcap},
        {"situ_glu_tile_init", init_softcap},
        {"situ_glu_tile", situ_glu},
        {"clamped_silu_glu_tile_init", init_reciprocal},
        {"clamped_silu_glu_tile", clamped_silu_glu},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
