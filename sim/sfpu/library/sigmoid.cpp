#include "sim/sfpu/library/sigmoid.hpp"

#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/precision.hpp"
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

namespace {

constexpr std::string_view kSigmoidTable = "sigmoid's table";
constexpr std::string_view kTanhTable = "tanh's table";

// approximate
void sigmoid_init(Routine& r) {
    if (r.flag(0)) {
        r.prepares(kSigmoidTable);
    } else {
        init_reciprocal(r);
    }
}

// slot, fp32 DEST, approximate, vector mode
void sigmoid_tile(Routine& r) {
    r.cover(r.arg(3));
    if (r.flag(2)) {
        r.needs(kSigmoidTable);
        unary(r, [](Float x) { return copy_sign(lookup3(x, {0x3DFF, 0x21D8, 0xFF10}), x) + 0.5F; });
    } else {
        unary_rounded(r, [&](Float x) { return sigmoid(r, x, r.flag(1)); });
    }
}

void silu_tile(Routine& r) {
    unary_rounded(r, [&](Float x) { return x * sigmoid(r, x, r.flag(1)); });
}

// fp32 DEST, approximate
void tanh_init(Routine& r) {
    if (r.flag(1)) {
        r.prepares(kTanhTable);
    } else {
        init_tanh(r, r.flag(0));
    }
}

// slot, fp32 DEST, approximate
void tanh_tile(Routine& r) {
    if (!r.flag(2)) {
        unary_rounded(r, [&](Float x) { return hyperbolic_tangent(r, x, r.flag(1)); });
        return;
    }
    r.needs(kTanhTable);
    r.unverified("in approximate mode");  // ttsim has no lookup of six lines that keeps the sign.
    unary(r, [](Float x) {
        return copy_sign(lookup6(x, {0x389C3BB2, 0x2E2C3498, 0x7C002900}, {0x322C7C00, 0x3A2537B6, 0x3C003B10}), x);
    });
}

}  // namespace

std::span<const Entry> sigmoid_entries() {
    static constexpr Entry kEntries[] = {
        {"sigmoid_tile", sigmoid_tile},
        {"sigmoid_tile_pack", sigmoid_tile, Thread::Pack},
        {"sigmoid_tile_init", sigmoid_init},
        {"sigmoid_tile_init_pack", sigmoid_init, Thread::Pack},
        {"silu_tile", silu_tile},
        {"silu_tile_pack", silu_tile, Thread::Pack},
        {"silu_tile_init", init_reciprocal},
        {"silu_tile_init_pack", init_reciprocal, Thread::Pack},
        {"tanh_tile", tanh_tile},
        {"tanh_tile_pack", tanh_tile, Thread::Pack},
        {"tanh_tile_init", tanh_init},
        {"tanh_tile_init_pack", tanh_init, Thread::Pack},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
