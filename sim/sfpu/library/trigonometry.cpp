// The circular functions and their inverses. The last argument of each call says whether DEST is fp32.
#include <numbers>

#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/roots.hpp"

namespace tensim::sfpu {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kHalfPi = kPi / 2;
constexpr float kInversePi = std::numbers::inv_pi_v<float>;

// The period is a multiple of pi in four parts, and the init loads the two smallest.
void init_period(Routine& r, float multiple, float inverse) {
    r.set_constant(0, Float(-0x1.51p-21F * multiple));
    r.set_constant(1, Float(-0x1.0b4612p-33F * multiple));
    r.set_constant(2, Float(inverse));
}

Float less_periods(Routine& r, Float x, Float count, float multiple) {
    for (const Float part :
         {Float(-0x1.92p1F * multiple), Float(-0x1.fbp-11F * multiple), r.constant(0), r.constant(1)}) {
        x = mad(count, part, x);
    }
    return x;
}

// For at most a quarter turn.
Float small_sine(Float x, bool fp32) {
    const Float square = x * x;
    const Float curve = fp32 ? polynomial(square, {-0x1.55554cp-3F, 0x1.110edap-7F, -0x1.9f70fp-13F, 0x1.5dc908p-19F})
                             : polynomial(square, {-0x1.5554a4p-3F, 0x1.10c2a2p-7F, -0x1.8b10a4p-13F});
    return mad(curve, x * square, x);
}

Float negate_if_odd(Float x, Int count) { return as_float(bits(x) ^ count << 31); }

void init_sine(Routine& r) { init_period(r, 1.0F, kInversePi); }

Float sine(Routine& r, Float x, bool fp32) {
    const auto [count, steps] = nearest_integer(x, r.constant(2));
    return small_sine(negate_if_odd(less_periods(r, x, count, 1.0F), steps), fp32);
}

void init_cosine(Routine& r) { init_period(r, 0.5F, kInversePi); }

// It takes an odd number of quarter turns away.
Float cosine(Routine& r, Float x, bool fp32) {
    const auto [count, steps] = nearest_integer(mad(x, r.constant(2), 0.5F), 1.0F);
    return small_sine(negate_if_odd(less_periods(r, x, mad(count, 2.0F, -1.0F), 0.5F), steps), fp32);
}

void init_tangent(Routine& r) { init_period(r, 0.5F, 2 * kInversePi); }

// After an odd number of quarter turns it is -1 / tan.
Float tangent(Routine& r, Float x, bool fp32) {
    const auto [count, steps] = nearest_integer(x, r.constant(2));
    const Float rest = less_periods(r, x, count, 0.5F);
    const Float square = rest * rest;
    const Float curve =
        square * (fp32 ? polynomial(square, {0x1.555556p-2F, 0x1.111072p-3F, 0x1.ba5716p-5F, 0x1.620abcp-6F,
                                             0x1.4787dp-7F, 0x1.2b404p-10F, 0x1.fa9f82p-9F})
                       : polynomial(square, {0x1.55953p-2F, 0x1.02b98p-3F, 0x1.4f1f4ep-4F}));
    const Float even = mad(curve, rest, rest);
    const Float estimate = approx_reciprocal(even);
    Float odd = mad(-estimate, mad(-even, estimate, 1.0F), -estimate);
    if (fp32) {
        const Float lost = mad(curve, rest, rest - even);
        odd = mad(mad(lost, odd, mad(even, odd, 1.0F)), odd, odd);
    }
    return select(sign_set(steps << 31), odd, even);
}

// x, alpha, beta, result, fp32 DEST: x + sin(alpha * x) ** 2 / beta
void snake_beta(Routine& r) {
    const bool fp32 = r.flag(4);
    ternary(r, [&](Float x, Float alpha, Float beta) {
        const Float half_turns = alpha * x * kInversePi;
        const Float wave =
            small_sine((half_turns - sign_magnitude_to_float(round_to_signed(half_turns, 0x7FFF))) * kPi, fp32);
        return round_unless(fp32, mad(wave * wave, reciprocal(r, beta, newton_steps(fp32)), x));
    });
}

void init_arcsine(Routine& r) {
    if (r.flag(0)) {
        init_square_root(r, false);
    }
}

// Near 1, asin x is pi / 2 - 2 asin(sqrt((1 - x) / 2)).
struct Folded {
    Float argument;
    Mask inner;
    Mask outside;  // Of the domain.
};

Folded fold_arcsine(Routine& r, Float x, bool fp32) {
    const Float size = abs(x);
    const Float half_gap = (1.0F - size) * 0.5F;
    const Mask inner = size - (fp32 ? 0.5625F : 0.625F) < 0.0F;
    const Float root = fp32 ? square_root(r, half_gap, false, true) : newton_square_root(half_gap);
    return {select(inner, size, root), inner, fp32 ? half_gap < 0.0F : size > 1.0F};
}

Float arcsine(Routine& r, Float x, bool fp32) {
    const auto [z, inner, outside] = fold_arcsine(r, x, fp32);
    const Float square = z * z;
    const Float angle =
        fp32 ? mad(polynomial(square, {0x1.55578cp-3F, 0x1.329a74p-4F, 0x1.7dcp-5F, 0x1.364p-6F, 0x1.9ep-5F}) * square,
                   z, z)
             : z * polynomial(square, {0.999978602F, 0.167712256F, 6.38126284e-2F, 8.31488445e-2F});
    return select(outside, kNan, copy_sign(select(inner, angle, mad(-2.0F, angle, kHalfPi)), x));
}

Float arccosine(Routine& r, Float x, bool fp32) {
    if (!fp32) {
        return kHalfPi - arcsine(r, x, false);
    }
    const auto [size, inner, outside] = fold_arcsine(r, x, true);
    const Float z = copy_sign(size, sign_set(x) ^ inner);
    const Float square = size * size;
    const Float curve =
        polynomial(square, {0x1.555552p-3F, 0x1.33411ep-4F, 0x1.6acp-5F, 0x1.158p-5F, 0x1.cap-8F, 0x1.83p-5F});
    const Float angle = mad(curve * square, z, z);
    const Float turned = select(sign_set(z) | inner, angle + kHalfPi, angle);
    return select(outside, kNan, select(inner, turned, turned + turned));
}

void init_arctangent(Routine& r) {
    if (r.flag(0)) {
        r.set_constant(1, Float(0x1.999384p-3F));
        r.set_constant(2, Float(-0x1.555552p-2F));
    } else {
        init_reciprocal(r);
    }
}

// (atan(x) / x - 1) / x ** 2 up to 1. Its two users differ in the first coefficients.
Float arctangent_curve(Float square, Float third, Float fifth) {
    return polynomial(square,
                      {third, fifth, -0x1.24p-3F, 0x1.bd4p-4F, -0x1.48cp-4F, 0x1.93p-5F, -0x1.4bcp-6F, 0x1.01cp-8F});
}

Float fine_arctangent(Routine& r, Float x) {
    const Float size = magnitude(x);
    // One step down makes infinity finite and leaves NaN a NaN.
    const Float inverse = select(exponent(x) < 26, positive_reciprocal(size, true), as_float(bits(size) - 1) * 0.0F);
    const Mask inner = size < 1.0F;
    const Float z = select(inner, size, inverse);
    const Float square = z * z;
    const Float angle = mad(arctangent_curve(square, r.constant(2), r.constant(1)), square * z, z);
    return copy_sign(select(inner, angle, kHalfPi - angle), x);
}

Float coarse_arctangent(Routine& r, Float x) {
    const Float size = magnitude(x);
    const Mask inner = size < 1.0F;
    const Float z = select(inner, size, reciprocal(r, size));
    const Float angle = polynomial(z * z, {0.999787867F, -0.325808585F, 0.155579001F, -4.4326745e-2F}) * z;
    return select(size > kInfinity, kNan, copy_sign(select(inner, angle, kHalfPi - angle), x));
}

Float arctangent(Routine& r, Float x, bool fp32) { return fp32 ? fine_arctangent(r, x) : coarse_arctangent(r, x); }

void init_atan2(Routine& r) {
    if (r.flag(0)) {
        init_reciprocal_unless_approx(r);
    }
}

// y, x, result, fp32 DEST
void atan2(Routine& r) {
    const bool fp32 = r.flag(3);
    binary(r, [&](Float y, Float x) {
        const Float shorter = min(magnitude(x), magnitude(y));
        const Float longer = max(magnitude(x), magnitude(y));
        const Float z = shorter * reciprocal(r, longer, fp32 && !r.approx() ? 2 : 0);
        const Float square = z * z;
        const Float curve = fp32 ? arctangent_curve(square, -0x1.555558p-2F, 0x1.99938ap-3F)
                                 : polynomial(square, {-0x1.54p-2F, 0x1.668p-3F, -0x1.de8p-5F});
        Float angle = mad(curve * square, z, z);
        angle = select(shorter == magnitude(x), kHalfPi - angle, angle);
        angle = select(shorter == longer, select(longer == 0.0F, 0.0F, kPi / 4), angle);
        angle = select(x < 0.0F, kPi - angle, angle);
        return select(longer > kInfinity, kNan, copy_sign(round_unless(fp32, angle), y));
    });
}

}  // namespace

std::span<const Entry> trigonometry_entries() {
    static constexpr Entry kEntries[] = {
        {"sin_tile_init", init_sine},
        {"sin_tile", unary_by_width<sine>},
        {"cos_tile_init", init_cosine},
        {"cos_tile", unary_by_width<cosine>},
        {"tan_tile_init", init_tangent},
        {"tan_tile", unary_by_width<tangent>},
        {"snake_beta_tile_init", init_reciprocal},
        {"snake_beta_tile", snake_beta},
        {"asin_tile_init", init_arcsine},
        {"asin_tile", unary_by_width<arcsine>},
        {"acos_tile_init", init_arcsine},
        {"acos_tile", unary_by_width<arccosine>},
        {"atan_tile_init", init_arctangent},
        {"atan_tile", unary_by_width<arctangent>},
        {"atan2_binary_tile_init", init_atan2},
        {"atan2_binary_tile", atan2},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
