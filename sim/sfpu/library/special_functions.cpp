// The error functions and the modified Bessel functions.
#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/logarithm.hpp"
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/ratio.hpp"
#include "sim/sfpu/library/roots.hpp"

namespace tensim::sfpu {
namespace {

Float at_most(Float x, float size) { return copy_sign(min(abs(x), size), x); }

// approximate
void init_erf(Routine& r) {
    if (!r.flag(0)) {
        init_reciprocal(r);
    }
}

Ratio erf_over_x(Float square, bool float32_input) {
    if (float32_input) {
        return {polynomial(square, {1.1283791065F, 2.1477432549e-1F, 6.213343516e-2F, 5.6230435148e-3F,
                                    6.1307044234e-4F, 1.7678321456e-5F, 2.7384647439e-8F, -2.8632063387e-10F}),
                polynomial(square, {1.0F, 5.2367275953e-1F, 1.2961706519e-1F, 1.9642570987e-2F, 1.9545555115e-3F,
                                    1.3179056987e-4F, 1.3156344494e-6F, -3.5153888689e-9F, -6.7350725691e-12F})};
    }
    return {polynomial(square, {1.1280932447F, 2.7609212279e-1F, 4.5400281738e-2F, 7.4481184425e-4F}),
            polynomial(square, {1.0F, 5.7439188334e-1F, 1.367576481e-1F, 8.2844606784e-3F, 2.4813862145e-5F})};
}

// slot, approximate, float32 input
void erf(Routine& r) {
    unary(r, [&](Float input) {
        const Float x = at_most(input, 10.0F);
        const auto [top, bottom] = erf_over_x(x * x, r.flag(2));
        return min(max(top * x * reciprocal(r, bottom, r.flag(1) ? 0 : 2), -1.0F), 1.0F);
    });
}

void erfc(Routine& r) {
    unary(r, [](Float x) {
        const Float size = min(abs(x), 5.0F);
        const Ratio near{
            polynomial(size, {1.000023365F, -1.3375675678F, 6.8185544014e-1F, -1.569198221e-1F, 1.3746744953e-2F}),
            polynomial(size, {1.0F, -2.0801517367e-1F, 4.3667086959e-1F, -3.4568668343e-3F, 2.5104774162e-2F,
                              2.8375532478e-2F})};
        const Ratio far{polynomial(size, {-2.565523755e-5F, 2.1275576728e-5F, -6.6162156145e-6F, 9.1439767402e-7F,
                                          -4.7387182178e-8F}),
                        polynomial(size, {1.0F, -1.6457208991e-1F, -2.0572184026e-1F, -1.3888636231e-1F,
                                          1.2677097321e-1F, -2.1375391632e-2F})};
        const auto [top, bottom] = select(size < 2.5F, near, far);
        const Float tail = top * approx_reciprocal(bottom);
        return select(x < 0.0F, 2.0F - tail, tail);
    });
}

void init_erfinv(Routine& r) { init_logarithm(r, false); }

// Winitzki's approximation, with a = 0.147.
void erfinv(Routine& r) {
    constexpr float kTwoOverPiA = 4.330746750799873F;
    constexpr float kInverseA = 6.802721088435375F;
    unary(r, [&](Float x) {
        const Float log = logarithm(r, mad(-x, x, 1.0F), false);
        const Float centre = mad(-0.5F, log, -kTwoOverPiA);
        return copy_sign(newton_square_root(centre + newton_square_root(mad(centre, centre, -(log * kInverseA)))), x);
    });
}

void i0(Routine& r) {
    unary(r, [](Float x) {
        return polynomial(x * x, {1.0F, 0.25F, 0.015625F, 4.340277778e-4F, 6.781684028e-6F, 6.78e-8F, 4.71e-10F,
                                  2.4e-12F, 9.39e-15F, 2.9e-17F, 7.24e-20F, 1.5e-22F});
    });
}

Ratio i1_over_x(Float square, bool float32_input) {
    if (float32_input) {
        return {polynomial(square, {0.5F, 5.6819390506e-2F, 1.9247245509e-3F, 2.8397364076e-5F, 2.0916867527e-7F,
                                    7.7937084564e-10F, 1.229355593e-12F}),
                polynomial(square, {1.0F, -1.1361218989e-2F, 6.1268139689e-5F, -1.97717128e-7F, 3.8127551116e-10F,
                                    -3.121817041e-13F, -3.0635529988e-16F, 7.4301498523e-19F})};
    }
    return {polynomial(square, {4.999273774e-1F, 5.45035946e-2F, 1.612629163e-3F, 2.022349913e-5F}),
            polynomial(square, {1.0F, -1.624259107e-2F, 1.033366075e-4F, -2.507613299e-7F})};
}

// e ** x / sqrt(x), times a series in 1 / x.
Float far_i1(Float x, bool float32_input) {
    const Float inverse_root = positive_reciprocal_root(x);
    const Float series =
        polynomial(inverse_root * inverse_root, {3.9894228967e-1F, -1.4960495444e-1F, -4.665292532e-2F,
                                                 -4.367459156e-2F, -1.9748322314e-2F, -3.3467922914e-1F});
    return (float32_input ? exp_fine_unguarded(x) : exp_coarse_unguarded(x)) * inverse_root * series;
}

// slot, float32 input. That, and not the width of DEST, decides whether it rounds.
void i1(Routine& r) {
    const bool float32_input = r.flag(1);
    unary(r, [&](Float input) {
        const Float x = at_most(input, 88.5F);
        const auto [top, bottom] = i1_over_x(x * x, float32_input);
        const Float near = top * x * reciprocal(r, bottom, r.approx() ? 0 : 2);
        return round_unless(float32_input, select(abs(x) > 10.0F, copy_sign(far_i1(abs(x), float32_input), x), near));
    });
}

}  // namespace

std::span<const Entry> special_functions_entries() {
    static constexpr Entry kEntries[] = {
        {"erf_tile_init", init_erf},
        {"erf_tile", erf},
        {"erfc_tile_init", plain_init},
        {"erfc_tile", erfc},
        {"erfinv_tile_init", init_erfinv},
        {"erfinv_tile", erfinv},
        {"i0_tile_init", plain_init},
        {"i0_tile", i0},
        {"i1_tile_init", init_reciprocal_unless_approx},
        {"i1_tile", i1},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
