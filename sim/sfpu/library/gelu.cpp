// GELU in its three forms, and its derivative.
#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/roots.hpp"
#include "sim/sfpu/library/sigmoid.hpp"

namespace tensim::sfpu {
namespace {

constexpr std::string_view kGeluTable = "GELU's table";

// At and below this, erf(x / sqrt(2)) rounds to -1.
constexpr float kVanishes = -5.54259443F;

Float tabled_gelu(Routine& r, Float x) {
    r.needs(kGeluTable);
    return mad(x, r.constant(0),
               lookup6(x, {0x37E7322B, 0x38E138F3, 0x38003852}, {0xB12286D8, 0xB437B479, 0x7C00AFA4}));
}

Float coarse_gelu(Float x) {
    const Float square = x * x;
    const Float bell = power_of_two(mad(square, -kLog2E / 2, 127.0F));
    const Float ratio = polynomial(x, {3.0369991064e-1F, 9.5413386822e-2F, 1.3809983619e-2F, 7.5950479368e-4F});
    // The sum rounds the lower tail to the steps that 1 + erf has in float32.
    const Float tail = mad(bell, ratio, 0.375F) - 0.375F;
    const Float odd = polynomial(square, {3.9894227818e-1F, -6.6361041488e-2F, 9.7720050615e-3F, -1.0717806322e-3F,
                                          8.1812159812e-5F, -3.8082057209e-6F, 7.9821413868e-8F});
    const Float share = select(x >= -3.125F, mad(x, odd, 0.5F), tail);
    return select(x > kVanishes, select(x >= 2.78125F, x, x * share), 0.0F);
}

Float fine_gelu(Routine& r, Float x) {
    const Float z = min(x * 0.7071067811865475F, 10.0F);
    const Float square = z * z;
    const Float top = polynomial(square, {1.1283791065F, 2.1477432549e-1F, 6.2133435160e-2F, 5.6230435148e-3F,
                                          6.1307044234e-4F, 1.7678321456e-5F, 2.7384647439e-8F, -2.8632063387e-10F});
    const Float bottom =
        polynomial(square, {1.0F, 5.2367275953e-1F, 1.2961706519e-1F, 1.9642570987e-2F, 1.9545555115e-3F,
                            1.3179056987e-4F, 1.3156344494e-6F, -3.5153888689e-9F, -6.7350725691e-12F});
    const Float erf = min(max(top * z * reciprocal(r, bottom), -1.0F), 1.0F);
    // Far below zero the result is zero, or NaN for -infinity and NaN.
    return select(x > kVanishes, x * select(erf == -1.0F, 0x1p-25F, mad(0.5F, erf, 0.5F)), mad(-1.0F, x, x));
}

// fp32 DEST, approximate
void gelu_init(Routine& r) {
    if (r.flag(1)) {
        r.set_constant(0, Float(0.5F));
        r.prepares(kGeluTable);
    } else if (r.flag(0)) {
        init_reciprocal(r);
    }
}

// slot, fp32 DEST, approximate
void gelu_tile(Routine& r) {
    if (r.flag(2)) {
        unary(r, [&](Float x) { return tabled_gelu(r, x); });
    } else {
        unary_rounded(r, [&](Float x) { return r.flag(1) ? fine_gelu(r, x) : coarse_gelu(x); });
    }
}

// fast
void tanh_form_init(Routine& r) {
    if (r.flag(0)) {
        r.set_constant(0, Float(-2.3022081852F));
        r.set_constant(1, Float(-1.0294324160e-1F));
        r.set_constant(2, Float(8.2622300113e-8F));
    } else {
        init_tanh(r, true);
    }
}

Float tanh_form(Routine& r, Float x) {
    const Float half = x * 0.5F;
    return mad(half, hyperbolic_tangent(r, x * mad(x * x, 0.044715F, 1.0F) * 0.7978845608028654F, true), half);
}

// The same function, as x times a sigmoid.
Float fast_tanh_form(Routine& r, Float x) {
    const Float biased = min(max(mad(x, mad(x * x, r.constant(1), r.constant(0)), 127.0F), 0.0F), 254.0F);
    const Float bottom =
        power_of_two(biased, {1.0F, r.constant(2), 3.4278135885e-15F, 8.8508325543e-23F, 2.7117093617e-30F}) + 1.0F;
    return x * refine_reciprocal(bottom, approx_reciprocal(bottom), 2);
}

// slot, fp32 DEST, fast
void tanh_form_tile(Routine& r) {
    unary_rounded(r, [&](Float x) { return r.flag(2) ? fast_tanh_form(r, x) : tanh_form(r, x); });
}

// approximate
void derivative_init(Routine& r) {
    if (!r.flag(0)) {
        init_reciprocal(r);
    }
}

Float derivative(Routine& r, Float input, bool fp32, bool approximate) {
    constexpr float kSaturates = 3.1719F;
    // A product makes every NaN positive, so that one passes the test of saturation and reaches the polynomial.
    const Mask saturated = fp32 ? input * -1.0F <= -kSaturates : input >= kSaturates;
    const Float x = fp32 ? input * 1.0F : input;
    const Float square = x * x;
    const Float odd =
        polynomial(square, {7.9788309336e-1F, -2.6593554020e-1F, 5.9766173363e-2F, -9.4142099842e-3F, 1.1061388068e-3F,
                            -9.7448595625e-5F, 6.0921474869e-6F, -2.3764030743e-7F, 4.2734988881e-9F});
    Float tail = exp_tail(square * -0.5F, false, x) * 0.3989422804014327F;
    if (!approximate) {
        const Float inverse = reciprocal(r, square, fp32 ? 2 : 1);
        tail = tail * mad(inverse, inverse, 1.0F - inverse);
    }
    return select(saturated, 1.0F, select(x >= -3.0F, mad(x, odd, 0.5F), select(x > -13.375F, tail, 0.0F)));
}

// slot, fp32 DEST, approximate
void derivative_tile(Routine& r) {
    unary_rounded(r, [&](Float x) { return derivative(r, x, r.flag(1), r.flag(2)); });
}

}  // namespace

std::span<const Entry> gelu_entries() {
    static constexpr Entry kEntries[] = {
        {"gelu_tile", gelu_tile},
        {"gelu_tile_pack", gelu_tile, Thread::Pack},
        {"gelu_tile_init", gelu_init},
        {"gelu_tile_init_pack", gelu_init, Thread::Pack},
        {"gelu_tanh_tile", tanh_form_tile},
        {"gelu_tanh_tile_pack", tanh_form_tile, Thread::Pack},
        {"gelu_tanh_tile_init", tanh_form_init},
        {"gelu_tanh_tile_init_pack", tanh_form_init, Thread::Pack},
        {"gelu_derivative_tile", derivative_tile},
        {"gelu_derivative_tile_init", derivative_init},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
