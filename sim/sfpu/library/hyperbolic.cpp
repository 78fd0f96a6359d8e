// The hyperbolic sine and cosine, and the inverse hyperbolic functions. The last argument says whether DEST is fp32.
#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/logarithm.hpp"
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/roots.hpp"

namespace tensim::sfpu {
namespace {

// From here on x ** 2 + 1 is x ** 2, so that asinh and acosh are ln x + ln 2.
constexpr float kHuge = 0x1p28F;

// |x| is steps * ln 2 + rest.
struct Reduced {
    Int steps;
    Float rest;
};

Reduced reduce(Routine& r, Float x, bool fp32) {
    const Int steps = round_to_unsigned(x * r.constant(0), 255);
    const Float count = sign_magnitude_to_float(steps);
    const Float rest = mad(count, r.constant(1), magnitude(x));
    return {steps, fp32 ? mad(count, -kLn2Low, rest) : rest};
}

void init_cosh(Routine& r) {
    init_expm1(r, r.flag(0));
    r.set_constant(2, Float(r.flag(0) ? 4.99999851e-1F : 0.500122011F));
}

// Both functions work on a quarter of the exponential, which overflows later than their result.
Float cosh(Routine& r, Float x, bool fp32) {
    const auto [steps, rest] = reduce(r, x, fp32);
    const Float near_one = fp32 ? polynomial(rest, {1.0F, 1.0F, r.constant(2), 1.6666472e-1F, 4.16695364e-2F,
                                                    8.37312452e-3F, 1.37805939e-3F})
                                : polynomial(rest, {1.0F, 0.999963462F, r.constant(2), 0.168174848F, 3.8877178e-2F});
    const Float quarter = select(steps < 130, near_one * as_float((steps + 125) << 23), magnitude(x) * kInfinity);
    const Float half = quarter + quarter;
    return select(exponent(quarter) < 24, half + positive_reciprocal(quarter, fp32) * 0.125F, half);
}

void init_sinh(Routine& r) { init_expm1(r, r.flag(0)); }

Float sinh(Routine& r, Float x, bool fp32) {
    const auto [steps, rest] = reduce(r, x, fp32);
    const Float scale = as_float((steps + 125) << 23);
    const Float finite = mad(mad(expm1_curve(r, rest, fp32), rest * rest, rest), scale, scale - 0.25F);
    const Float quarter = select(steps < 130, finite, magnitude(x) * kInfinity);
    const Float half = quarter + quarter;
    const Float whole = mad(half, positive_reciprocal(mad(4.0F, quarter, 1.0F), fp32), half);
    return copy_sign(select(exponent(quarter) < -27, x, select(exponent(quarter) < 23, whole, half)), x);
}

void init_inverse(Routine& r) { init_logarithm(r, r.flag(0)); }

// The argument waits in the call's own slot, so 16-bit DEST truncates it.
Float stored_log_one_plus(Routine& r, Float x, bool fp32) {
    r.store(r.arg(0), x);
    return log_one_plus(r, r.load(r.arg(0)), fp32);
}

// It leaves the programmable constants to the logarithm.
Float plain_root(Float x, bool fp32) {
    const Float half = add_exponent(x, -1);
    Float inverse = as_float(Int(kRootSeed) - (bits(x) >> 1));
    for (int step = 0; step < (fp32 ? 3 : 2); ++step) {
        inverse = inverse * mad(-(half * inverse), inverse, 1.5F);
    }
    const Float root = x * inverse;
    return select(x == 0.0F, 0.0F, mad(0.5F * mad(-root, root, x), inverse, root));
}

Float acosh(Routine& r, Float x, bool fp32) {
    const Float excess = x - 1.0F;
    const Mask moderate = x < kHuge;
    const Float log =
        stored_log_one_plus(r, select(moderate, excess + plain_root((x + 1.0F) * excess, fp32), excess), fp32);
    return select(x < 1.0F, kNan, select(x == 1.0F, 0.0F, select(moderate, log, log + kLn2)));
}

Float asinh(Routine& r, Float x, bool fp32) {
    const Float size = abs(x);
    const Float square = x * x;
    const Mask moderate = size < kHuge;
    const Float excess = mad(square, positive_reciprocal(plain_root(mad(x, x, 1.0F), fp32) + 1.0F, fp32), size);
    const Float log = stored_log_one_plus(r, select(moderate, excess, size - 1.0F), fp32);
    const Float near = size * polynomial(square, {1.0F, -1.666652262e-1F, 7.495806366e-2F, -4.417778924e-2F,
                                                  2.785361186e-2F, -1.484858524e-2F, 4.375355784e-3F});
    return copy_sign(select(size < 0.75F, near, select(moderate, log, log + kLn2)), x);
}

Float atanh(Routine& r, Float x, bool fp32) {
    const Float size = abs(x);
    const Float log = stored_log_one_plus(r, (size + size) * positive_reciprocal(1.0F - size, fp32), fp32);
    return select(size > 1.0F, kNan, copy_sign(select(size == 1.0F, kInfinity, 0.5F * log), x));
}

}  // namespace

std::span<const Entry> hyperbolic_entries() {
    static constexpr Entry kEntries[] = {
        {"cosh_tile_init", init_cosh},     {"cosh_tile", unary_by_width<cosh>},
        {"sinh_tile_init", init_sinh},     {"sinh_tile", unary_by_width<sinh>},
        {"acosh_tile_init", init_inverse}, {"acosh_tile", unary_by_width<acosh>},
        {"asinh_tile_init", init_inverse}, {"asinh_tile", unary_by_width<asinh>},
        {"atanh_tile_init", init_inverse}, {"atanh_tile", unary_by_width<atanh>},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
