// The logarithm of the gamma function, which kernels assemble from several calls, and its derivatives.
#include "sim/sfpu/library/logarithm.hpp"
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/ratio.hpp"
#include "sim/sfpu/library/roots.hpp"

namespace tensim::sfpu {
namespace {

// Below a half, the callers use the reflection formula.
Float reflected(Float x) { return select(x < 0.5F, 1.0F - x, x); }

Float stirling(Routine& r, Float x, Float log, std::initializer_list<Float> series) {
    constexpr float kLogRootTwoPi = 0.9189385332046727F;
    const Float inverse = reciprocal(r, x);
    return mad(inverse, polynomial(inverse * inverse, series), mad(x - 0.5F, log, -x) + kLogRootTwoPi);
}

Float coarse_lgamma(Routine& r, Float x, bool /*fp32*/) {
    const Float z = reflected(x);
    return select((x == 1.0F) | (x == 2.0F), 0.0F, stirling(r, z, cubic_logarithm(z), {0.0833333333F, -0.0027777777F}));
}

// x, the logarithm of the reflected x, result. Taylor series take over around the zeros at 1 and 2.
void fine_lgamma(Routine& r) {
    constexpr float kLogRootPi = 0.57236494F;
    binary(r, [&](Float x, Float log) {
        const Float z = reflected(x);
        const auto near = [&](float zero, std::initializer_list<Float> series, Float otherwise) {
            const Float offset = z - zero;
            return select(abs(offset) <= 0.25F, offset * polynomial(offset, series), otherwise);
        };
        Float result = stirling(r, z, log, {0.0833333333F, -0.0027777777F, 0.0007936507F, -0.000595238F});
        result = near(2.0F, {0.42278434F, 0.32246703F, -0.0673523F, 0.02058081F, -0.00738555F}, result);
        result = near(1.0F, {-0.57721566F, 0.82246703F, -0.40068563F, 0.27058081F, -0.20738555F}, result);
        return select(abs(z - 0.5F) < 0.01F, kLogRootPi, result);
    });
}

// lgamma of the reflected x, ln |sin(pi x)|, x, result, fp32 DEST
void reflect_lgamma(Routine& r) {
    constexpr float kLogPi = 1.1447298858F;
    ternary(r, [&](Float lgamma, Float log_sine, Float x) {
        const Float result = select(x < 0.5F, kLogPi - log_sine - lgamma, lgamma);
        return r.flag(4) ? select(magnitude(x) == kInfinity, kInfinity, result) : round_to_bf16(result);
    });
}

Ratio near_digamma(Float x, bool float32_input) {
    if (!float32_input) {
        return {polynomial(x, {-337671.90625F, -602870.5F, 215329.92188F, 213984.54688F, 19496.867188F, 248.47094727F,
                               8.7151519954e-2F}),
                polynomial(x, {1.0F, 337601.5F, 408922.6875F, 99775.71875F, 5124.6479492F, 41.351390839F})};
    }
    const Ratio low{
        polynomial(x, {-4.2596286535e-1F, -1.2459139824F, -7.0374596119e-1F, 3.541829586e-1F, 3.9686101675e-1F,
                       1.0760356486e-1F, 1.1159370653e-2F, 4.5299832709e-4F, 6.4513715188e-6F, 2.334895477e-8F,
                       3.3629592167e-12F}),
        polynomial(x, {-6.3762914866e-8F, 4.2596703768e-1F, 1.0F, 8.2736301422e-1F, 3.0081826448e-1F, 4.9985647202e-2F,
                       3.7117889151e-3F, 1.1463041301e-4F, 1.2610012732e-6F, 3.3732798776e-9F})};
    const Ratio high{
        polynomial(x, {138563.37913F, -279150.17828F, 55189.096727F, 26230.285816F, 2010.2400217F, 54.774037756F,
                       6.1410588531e-1F, 2.8495312547e-3F, 4.9248967852e-6F, 2.296325497e-9F, 3.8530168912e-14F}),
        polynomial(x, {-167242.99601F, 1.0F, 63677.231206F, 11013.851737F, 593.83811201F, 12.89064791F,
                       1.2061770104e-1F, 4.7490052009e-4F, 6.9240316615e-7F, 2.5925175628e-10F})};
    return select(x < 51.005F, low, high);
}

// slot, float32 input
void digamma(Routine& r) {
    unary(r, [&](Float x) {
        const auto [top, bottom] = near_digamma(x, r.flag(1));
        const Float inverse = reciprocal(r, x);
        const Float square = inverse * inverse;
        const Float series = mad(-square, 0.0083333333F, 0.0833333333F);
        const Float far = mad(-square, series, mad(-inverse, 0.5F, cubic_logarithm(x)));
        return select(x == kInfinity, kInfinity, select(x > 102.0F, far, top * reciprocal(r, bottom)));
    });
}

// A product whose last multiplication is still to be done.
struct Product {
    Float left;
    Float right;

    [[nodiscard]] Float value() const { return left * right; }
};

// factor * base ** power, for a power of at least 1. It squares the base for every bit of the power but the top one.
Product times_power(Float factor, Float base, uint32_t power) {
    for (; power > 3; power >>= 1) {
        factor = power % 2 == 1 ? factor * base : factor;
        base = base * base;
    }
    for (; power > 1; --power) {
        factor = factor * base;
    }
    return {factor, base};
}

// slot, order, scale, fp32 DEST, whether the order is a literal.
// Six terms of scale / (x + k) ** (order + 1), and Euler and Maclaurin's estimate of the rest.
void polygamma(Routine& r) {
    constexpr int kTerms = 6;
    const auto given = std::bit_cast<float>(r.arg(1));
    if (const bool in_range = given > -1.0F && given < 0x1p30F; !in_range) {
        Routine::refuse("with an order that is negative, huge or not a number");
    }
    const auto order = static_cast<uint32_t>(given);
    const auto scale = std::bit_cast<float>(r.arg(2));
    const int steps = newton_steps(r.flag(3), r.approx());
    // Only with its loops unrolled can the card's compiler fuse a power into the sum.
    const auto add = [&](Float sum, Product term) {
        return r.flag(4) ? mad(term.left, term.right, sum) : sum + term.value();
    };

    // The RISC-V works these out, as IEEE does.
    const auto n = [order](uint32_t more) { return static_cast<float>(order + more); };
    const std::initializer_list<Float> series{scale / n(0), scale * n(1) * (1.0F / 12),
                                              -scale * (n(1) * n(2) * n(3)) * (1.0F / 720),
                                              scale * (n(1) * n(2) * n(3) * n(4) * n(5)) * (1.0F / 30240)};
    unary(r, [&](Float x) {
        Float sum = 0.0F;
        for (int term = 0; term < kTerms; ++term) {
            sum = add(sum, times_power(scale, reciprocal(r, x + static_cast<float>(term), steps), order + 1));
        }
        const Float inverse = reciprocal(r, x + float{kTerms}, steps);
        const Float square = inverse * inverse;
        const Float rest = mad(0.5F * scale, inverse, polynomial(square, series));
        const Product odd{rest, order % 2 == 1 ? inverse : 1.0F};
        return round_unless(r.flag(3), add(sum, order < 2 ? odd : times_power(odd.value(), square, order / 2)));
    });
}

}  // namespace

std::span<const Entry> gamma_entries() {
    static constexpr Entry kEntries[] = {
        {"lgamma_stirling_tile_init", init_reciprocal},
        {"lgamma_stirling_tile", unary_by_width<coarse_lgamma>},
        {"lgamma_stirling_float_tile_init", init_reciprocal},
        {"lgamma_stirling_float_tile", fine_lgamma},
        {"lgamma_adjusted_tile_init", plain_init},
        {"lgamma_adjusted_tile", reflect_lgamma},
        {"digamma_tile_init", init_reciprocal},
        {"digamma_tile", digamma},
        {"polygamma_tile_init", init_reciprocal_unless_approx},
        {"polygamma_tile", polygamma},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
