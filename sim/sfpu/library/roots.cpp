#include "sim/sfpu/library/roots.hpp"

#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/sweep.hpp"

namespace tensim::sfpu {
namespace {

// x * y - 2, which is near -1 unless it is NaN.
Float newton_factor(Float two, Float x, Float y) { return mad(x, y, -two); }

Mask is_zero(Float x) { return (bits(x) << 1) == 0; }

// An estimate y of the reciprocal root, x * y, and the term by which the last step corrects either.
struct RootEstimate {
    Float inverse;
    Float root;
    Float correction;
};

Float seed_of(Float x, Int magic) { return as_float(magic - (bits(x) >> 1)); }

constexpr float kRootOffset = 2.2825186F;
constexpr float kRootSlope = 2.2533049F;

RootEstimate refine_root(Float x, Float seed, Float offset, Float slope) {
    const Float square = -seed * (x * seed);
    const Float inverse = seed * mad(square, slope + square, offset);
    const Float root = x * inverse;
    return {inverse, root, mad(-inverse, root, 1.0F)};
}

RootEstimate estimate_root(Routine& r, Float x, bool approx) {
    const Float seed = seed_of(x, bits(r.constant(0)));
    if (approx) {
        const Float root = x * seed;
        return {seed, root, mad(-seed, root, r.constant(1))};
    }
    return refine_root(x, seed, r.constant(1), r.constant(2));
}

}  // namespace

void init_reciprocal(Routine& r) { r.set_constant(0, Float(2.0F)); }

void init_reciprocal_unless_approx(Routine& r) {
    if (!r.approx()) {
        init_reciprocal(r);
    }
}

Float reciprocal_unguarded(Routine& r, Float x, int steps) {
    Float y = approx_reciprocal(x);
    for (int step = 0; step < steps; ++step) {
        y = mad(y, -newton_factor(r.constant(0), x, y), -0.0F);
    }
    return y;
}

Float reciprocal_with(Float two, Float x, int steps) {
    const Float estimate = approx_reciprocal(x);
    const Float factor = newton_factor(two, x, estimate);
    const Float once = mad(estimate, -factor, -0.0F);
    return select(sign_set(factor), steps == 1 ? once : mad(once, -newton_factor(two, x, once), -0.0F), estimate);
}

Float reciprocal(Routine& r, Float x, int steps) {
    return steps == 0 ? approx_reciprocal(x) : reciprocal_with(r.constant(0), x, steps);
}

Float positive_reciprocal(Float x, bool fp32) {
    Float y = approx_reciprocal(x);
    for (int step = 0; step < newton_steps(fp32); ++step) {
        y = mad(y, mad(-x, y, 1.0F), y);
    }
    return y;
}

Float positive_reciprocal_root(Float x) {
    const RootEstimate estimate = refine_root(x, seed_of(x, kRootSeed), kRootOffset, kRootSlope);
    return mad(estimate.correction, add_exponent(estimate.inverse, -1), estimate.inverse);
}

Float refine_reciprocal(Float x, Float estimate, int steps) {
    for (int step = 0; step < steps; ++step) {
        estimate = estimate * mad(-x, estimate, 2.0F);
    }
    return estimate;
}

void init_square_root(Routine& r, bool approx) {
    r.set_constant(0, Int(approx ? 0x5F0B3892 : kRootSeed));
    r.set_constant(1, Float(approx ? 1.89099014875F : kRootOffset));
    if (!approx) {
        r.set_constant(2, Float(kRootSlope));
    }
}

Float square_root(Routine& r, Float x, bool approx, bool fast) {
    const auto [inverse, root, correction] = estimate_root(r, x, approx);
    const Float result = approx ? select(x == kInfinity, root, root * correction)
                                : select(bits(x) < bits(kInfinity), mad(correction, root * 0.5F, root), inverse);
    return fast ? result : select(is_zero(x), x, select(sign_set(x), kNan, result));
}

Float reciprocal_root(Routine& r, Float x, bool approx, bool fast) {
    const auto [inverse, root, correction] = estimate_root(r, x, approx);
    const Float result = approx ? inverse * correction : mad(correction, add_exponent(inverse, -1), inverse);
    // This exchanges zero and infinity.
    const Int mirrored = bits(kInfinity) - bits(x);
    return select((mirrored == 0) | is_zero(x), as_float(mirrored), fast ? result : select(sign_set(x), kNan, result));
}

Float newton_square_root(Float x, int steps) {
    const Float minus_half = x * -0.5F;
    Float inverse = seed_of(x, 0x5F370000);
    for (int step = 0; step < steps; ++step) {
        inverse = mad(inverse * inverse, minus_half, 1.5F) * inverse;
    }
    return select((x != 0.0F) & (biased_exponent(x) < 255), inverse * x, x);
}

namespace {

void recip_init(Routine& r) {
    init_reciprocal(r);
    r.set_stepping();
}

// One cubic step. The minimum replaces the NaN that zero and infinity give.
Float cubic_reciprocal(Float x) {
    const Float estimate = approx_reciprocal(x);
    const Float error = mad(-x, estimate, 1.0F);
    return mad(min(mad(mad(error, error, error), error, error), 1.0F), estimate, estimate);
}

// The estimate is put half a place of bfloat16 higher, and the sign of its error decides whether that carries.
Float nudged_reciprocal(Float x) {
    const Int middle = bits(approx_reciprocal(x)) | 0x8000;
    return as_float(middle + (bits(mad(x * 1.0F, as_float(middle), -1.0F)) >> 16));
}

// slot, fp32 DEST, approximate, vector mode
void recip_tile(Routine& r) {
    const auto accurate = r.flag(1) ? cubic_reciprocal : nudged_reciprocal;
    sweep(r, {.vector_mode = r.arg(3)}, [&] { unary(r, r.flag(2) ? approx_reciprocal : accurate); });
}

void root_init(Routine& r) { init_square_root(r, r.approx()); }

// slot, fp32 DEST, fast
template <auto kRoot>
void root_tile(Routine& r) {
    unary_rounded(r, [&](Float x) { return kRoot(r, x, r.approx(), r.flag(2)); });
}

// slot, fast, vector mode, iterations, scale, addend
void add_rsqrt(Routine& r) {
    r.cover(r.arg(2), r.arg(3));
    unary(r, [&](Float x) {
        return round_unless(r.wide(),
                            reciprocal_root(r, mad(x, r.float_arg(4), r.float_arg(5)), r.approx(), r.flag(1)));
    });
}

void cbrt_init(Routine& r) {
    r.set_constant(0, Float(0x1.c09806p0F));
    r.set_constant(1, Float(-0x1.403e6cp0F));
    r.set_constant(2, Float(0x1.04cdb2p-1F));
}

// x * y * y, where y estimates the reciprocal of the cube root.
Float cube_root(Routine& r, Float x, bool fp32) {
    constexpr float kMinusThird = -0x1.555556p-2F;
    constexpr float kSeed = 1418472267.0F / 256 + 0x1p23F;
    const Float size = abs(x);
    const auto improvement = [&](Float cube) {
        return polynomial(cube, {r.constant(0), r.constant(1), r.constant(2)});
    };
    Float y = as_float(bits(mad(sign_magnitude_to_float(bits(size)), kMinusThird / 256, kSeed)) << 8);
    if (fp32) {
        y = y * improvement((size * y) * (y * y));
    }
    const Float root = size * (y * y);
    const Float factor = fp32 ? mad(mad(root, y, -1.0F), kMinusThird, 1.0F) : improvement(root * y);
    return copy_sign(root, x) * (factor * factor);
}

void cbrt_tile(Routine& r) {
    unary_rounded(r, [&](Float x) { return cube_root(r, x, r.flag(1)); });
}

}  // namespace

std::span<const Entry> roots_entries() {
    static constexpr Entry kEntries[] = {
        {"recip_tile", recip_tile},
        {"recip_tile_init", recip_init},
        {"sqrt_tile", root_tile<square_root>},
        {"rsqrt_tile", root_tile<reciprocal_root>},
        {"add_rsqrt_tile", add_rsqrt},
        {"sqrt_tile_init", root_init},
        {"rsqrt_tile_init", root_init},
        {"add_rsqrt_tile_init", root_init},
        {"cbrt_tile", cbrt_tile},
        {"cbrt_tile_init", cbrt_init},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
