#include "sim/sfpu/library/exponential.hpp"

#include "sim/sfpu/library/literals.hpp"
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/roots.hpp"
#include "sim/sfpu/library/sweep.hpp"

namespace tensim::sfpu {
namespace {

// e ** x is `near_one` with its exponent replaced.
struct Scaled {
    Float near_one;
    Float partial;  // The polynomial before it is finished.
    Int exponent;
};

Int exponent_after(Float near_one, Int steps, Float count) {
    return biased_exponent(near_one) + bits(copy_sign(as_float(abs(steps)), count));
}

// Overflow is a product with infinity, so that a NaN stays one.
Float guarded(const Scaled& e, Mask in_range = Mask(true)) {
    const Float finite = select(e.exponent < 1, 0.0F, set_exponent(e.near_one, e.exponent));
    return select(in_range & (e.exponent < 255), finite, e.partial * kInfinity);
}

Scaled scaled_exp(Float x) {
    const Int steps = round_to_signed(x * kLog2E, 0x7FFF);
    const Float count = sign_magnitude_to_float(steps);
    const Float rest = mad(count, -kLn2Low, mad(count, -kLn2High, x));
    const Float partial =
        polynomial(rest, {1.0F, 4.99999851e-1F, 1.66664720e-1F, 4.16695364e-2F, 8.37312452e-3F, 1.37805939e-3F});
    const Float near_one = mad(partial, rest, 1.0F);
    return {near_one, partial, exponent_after(near_one, steps, count)};
}

// The end of expm1, which works on half of the result so that the scale cannot overflow early.
Float saturate_half(Float half, Float count_less_two) {
    const Mask beyond = round_to_signed(abs(count_less_two), 127) >= 127;
    return select(beyond, select(count_less_two < 0.0F, -0.5F, count_less_two * kInfinity), half);
}

}  // namespace

Nearest nearest_integer(Float x, Float factor) {
    const Float biased = mad(x, factor, kIntegerBias);
    return {biased - kIntegerBias, bits(biased) - bits(kIntegerBias)};
}

Float less_doublings(Float x, Float count) { return mad(count, -3.19461832987e-5F, mad(count, -0.693115234375F, x)); }

Float scale_or_flush(Float near_one, Int steps) {
    const Int power = biased_exponent(near_one) + steps;
    return select(Int(0) < power, set_exponent(near_one, power), 0.0F);
}

Float power_of_two(Float biased, std::initializer_list<Float> coefficients) {
    const Float fixed_point = as_float(shift(significand(biased), exponent(biased)));
    return set_exponent(polynomial(sign_magnitude_to_float(fraction(fixed_point)), coefficients),
                        biased_exponent(fixed_point));
}

Float power_of_two(Float biased) {
    return power_of_two(biased, {1.0017248F, 7.839635491371155e-08F, 4.791750143340323e-15F});
}

Float exp_coarse(Float x) { return power_of_two(min(max(mad(x, kLog2E, 127.0F), 0.0F), 255.0F)); }

Float exp_coarse_unguarded(Float x) { return power_of_two(mad(x, kLog2E, 127.0F)); }

Float exp_fine(Float x) { return guarded(scaled_exp(x)); }

Float exp_fine_unguarded(Float x) {
    const Scaled e = scaled_exp(x);
    return set_exponent(e.near_one, e.exponent);
}

Float exp_for(bool fp32, Float x) { return fp32 ? exp_fine(x) : round_to_bf16(exp_coarse(x)); }

Float exp_polynomial(Float x, bool quartic) {
    const Float count = sign_magnitude_to_float(round_to_signed(x * kLog2E, 127));
    const Float rest = mad(count, -kLn2, x);
    const Float near_one =
        quartic ? polynomial(rest, {1.00000015108F, 0.99996228117F, 0.49998365705F, 0.16792157983F, 4.195943986e-2F})
                : polynomial(rest, {0.99984879292F, 1.01508760099F, 0.50628367057F});
    const Float biased = count + 127.0F;
    return select(biased == 0.0F, 0.0F, near_one * set_exponent(0.0F, round_to_unsigned(biased, 255)));
}

Float exp2_coarse(Float x) { return power_of_two(min(max(x + 127.0F, 0.0F), 255.0F)); }

Float exp_tail(Float x, bool seventh, std::optional<Float> factor) {
    const auto [count, steps] = nearest_integer(x, kLog2E);
    const Float rest = less_doublings(x, count);
    const Float highest =
        seventh ? polynomial(rest, {0.00833333333F, 0.00138888889F, 0.000198412698F}) : 0.00833333333F;
    const Float series = polynomial(rest, {1.0F, 1.0F, 0.5F, 0.166666667F, 0.0416666667F, highest});
    return scale_or_flush(factor ? *factor * series : series, steps);
}

void init_expm1(Routine& r, bool fp32) {
    r.set_constant(0, Float(kLog2E));
    r.set_constant(1, Float(fp32 ? -kLn2High : -kLn2));
    r.set_constant(2, Float(fp32 ? 1.666667163e-1F : 1.666259766e-1F));
}

Float expm1_curve(Routine& r, Float x, bool fp32) {
    return fp32 ? polynomial(x, {0x1.fffffep-2F, r.constant(2), 4.166680202e-2F, 8.333439939e-3F, 1.393107930e-3F,
                                 1.974105835e-4F})
                : polynomial(x, {0.5F, r.constant(2), 4.177856445e-2F, 8.361816406e-3F});
}

Float exp_minus_one(Routine& r, Float x, bool fp32) {
    const auto [count, steps] = nearest_integer(x, r.constant(0));
    const Float half_scale = as_float((steps << 23) + bits(0.5F));
    const Float offset = half_scale - 0.5F;
    Float rest = mad(count, r.constant(1), x);
    if (!fp32) {
        const Float curve = expm1_curve(r, rest, false);
        const Float unscaled = mad(curve, rest * rest, rest);
        return select(count == 0.0F, unscaled, saturate_half(mad(half_scale, unscaled, offset), count - 2.0F) * 2.0F);
    }
    rest = mad(count, -kLn2Low, rest);
    const Float curve = expm1_curve(r, rest, true);
    const Float count_less_one = count - 1.0F;
    const Mask one_step = count_less_one == 0.0F;
    const Float unscaled = mad(curve, rest * rest, select(one_step, rest + 0.5F, rest));
    const Float lost = half_scale - offset - 0.5F;
    const Float half = saturate_half(mad(unscaled, half_scale, lost) + offset, count_less_one - 1.0F);
    return select(count == 0.0F, unscaled, select(one_step, unscaled, half) * 2.0F);
}

namespace {

void init_exp(Routine& r, bool fp32, Thread thread) {
    if (fp32) {
        init_reciprocal(r);
        return;
    }
    r.set_constant(0, Float(kLog2E));
    r.set_constant(1, Float(4.791750143340323e-15F));
    r.set_stepping(1, thread);
}

// For 16-bit DEST. It differs a little from `exp_coarse`.
Float exp_of_tile(Routine& r, Float x) {
    const Float biased = min(mad(x, r.constant(0), 127.0F), 255.0F);
    const Float power = power_of_two(biased, {0x1.008p0F, 7.839635491371155e-08F, r.constant(1)});
    return select(biased > 0.0F, round_to_bf16(power), 0.0F);
}

// The approximation makes a float's upper 17 bits with one multiply-add.
constexpr uint32_t kApproximateShift = 15;

// fp32 DEST, approximate, clamped, scale
template <Thread kThread>
void exp_init(Routine& r) {
    if (!r.flag(1)) {
        init_exp(r, r.flag(0), kThread);
        return;
    }
    const auto scale = std::bit_cast<float>(r.arg(3));
    r.set_constant(0, Float(256 * kLog2E * scale));
    r.set_constant(1, Float(32500.818359375F));
    r.set_constant(2, r.flag(2) ? bits(-88.5F / scale) : Int(kApproximateShift));
}

Float approximate_exp(Routine& r, Float x, bool clamped) {
    if (clamped) {
        const Float line = mad(r.constant(0), max(x, r.constant(2)), r.constant(1));
        return as_float(round_to_unsigned(line, 0xFFFF) << kApproximateShift);
    }
    const Int upper = round_to_signed(mad(r.constant(0), x, r.constant(1)), 0x7FFF);
    return copy_sign(as_float(shift(upper, bits(r.constant(2)))), upper);
}

// slot, fp32 DEST, approximate, clamped, vector mode, iterations, scaled, scale in bfloat16, whether it is a literal
// The approximation takes its scale from the init instead.
template <Thread kThread>
void exp_tile(Routine& r) {
    const auto scaled = [&](Float x, bool literal) {
        return r.flag(6) ? times(x, as_float(r.arg(7) << 16), literal) : x;
    };
    const auto iterations = static_cast<int32_t>(r.arg(5));
    if (!r.flag(1) && !r.flag(2)) {
        // The first iteration runs as it is recorded for replay, whatever their number.
        const Sweep shape{r.arg(4), iterations == 0 ? 1 : r.arg(5), 1, kThread};
        sweep(r, shape, [&] { unary(r, [&](Float x) { return exp_of_tile(r, scaled(x, false)); }); });
    } else if (iterations > 0) {
        r.cover(r.arg(4), r.arg(5));
        unary(r,
              [&](Float x) { return r.flag(2) ? approximate_exp(r, x, r.flag(3)) : exp_fine(scaled(x, r.flag(8))); });
    }
}

// fp32 DEST
void exp2_init(Routine& r) {
    if (r.flag(0)) {
        r.set_constant(0, Float(0x1.62e42ep-1F));
        r.set_constant(1, Float(0x1.ebfba0p-3F));
        r.set_constant(2, Float(0x1.c6afd8p-5F));
    }
}

Float exp2_fine(Routine& r, Float x) {
    const Int steps = round_to_signed(x, 0x7FFF);
    const Float count = sign_magnitude_to_float(steps);
    const Float rest = x - count;
    const Float partial = polynomial(rest, {r.constant(2), 0x1.3b4p-7F, 0x1.5f4p-10F, 0x1.41cp-13F});
    const Float near_one = polynomial(rest, {1.0F, r.constant(0), r.constant(1), partial});
    return guarded({near_one, partial, exponent_after(near_one, steps, count)}, !sign_set(abs(x)));
}

void exp2_tile(Routine& r) {
    unary_rounded(r, [&](Float x) { return r.flag(1) ? exp2_fine(r, x) : exp2_coarse(x); });
}

void expm1_init(Routine& r) { init_expm1(r, r.flag(0)); }

void expm1_tile(Routine& r) {
    unary_rounded(r, [&](Float x) { return exp_minus_one(r, x, r.flag(1)); });
}

}  // namespace

std::span<const Entry> exponential_entries() {
    static constexpr Entry kEntries[] = {
        {"exp_tile", exp_tile<Thread::Math>},
        {"exp_tile_init", exp_init<Thread::Math>},
        {"exp_packthread_tile", exp_tile<Thread::Pack>, Thread::Pack},
        {"exp_packthread_tile_init", exp_init<Thread::Pack>, Thread::Pack},
        {"exp2_tile", exp2_tile},
        {"exp2_tile_init", exp2_init},
        {"expm1_tile", expm1_tile},
        {"expm1_tile_init", expm1_init},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
