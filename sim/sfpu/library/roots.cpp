#include "sim/sfpu/library/roots.hpp"

namespace tensim::sfpu {
namespace {

// x * y - 2, which is near -1 unless it is NaN.
Float newton_factor(Routine& r, Float x, Float y) { return mad(x, y, -r.constant(0)); }

Mask is_zero(Float x) { return (bits(x) << 1) == 0; }

// An estimate y of the reciprocal root, x * y, and the term by which the last step corrects either.
struct RootEstimate {
    Float inverse;
    Float root;
    Float correction;
};

RootEstimate estimate_root(Routine& r, Float x, bool approx) {
    const Float seed = as_float(bits(r.constant(0)) - (bits(x) >> 1));
    if (approx) {
        const Float root = x * seed;
        return {seed, root, mad(-seed, root, r.constant(1))};
    }
    const Float square = -seed * (x * seed);
    const Float inverse = seed * mad(square, r.constant(2) + square, r.constant(1));
    const Float root = x * inverse;
    return {inverse, root, mad(-inverse, root, 1.0F)};
}

}  // namespace

void init_reciprocal(Routine& r) { r.set_constant(0, Float(2.0F)); }

Float reciprocal_unguarded(Routine& r, Float x, int steps) {
    Float y = approx_reciprocal(x);
    for (int step = 0; step < steps; ++step) {
        y = mad(y, -newton_factor(r, x, y), -0.0F);
    }
    return y;
}

Float reciprocal(Routine& r, Float x, int steps) {
    const Float estimate = approx_reciprocal(x);
    if (steps == 0) {
        return estimate;
    }
    const Float factor = newton_factor(r, x, estimate);
    const Float once = mad(estimate, -factor, -0.0F);
    return select(sign_set(factor), steps == 1 ? once : mad(once, -newton_factor(r, x, once), -0.0F), estimate);
}

void init_square_root(Routine& r, bool approx) {
    r.set_constant(0, Int(approx ? 0x5F0B3892 : 0x5F1110A0));
    r.set_constant(1, Float(approx ? 1.89099014875F : 2.2825186F));
    if (!approx) {
        r.set_constant(2, Float(2.2533049F));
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
    Float inverse = as_float(Int(0x5F370000) - (bits(x) >> 1));
    for (int step = 0; step < steps; ++step) {
        inverse = mad(inverse * inverse, minus_half, 1.5F) * inverse;
    }
    return select((x != 0.0F) & (biased_exponent(x) < 255), inverse * x, x);
}

}  // namespace tensim::sfpu
