// Logarithms of a sum of two exponentials. Each is the larger operand and a term that fades as they part.
#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/literals.hpp"
#include "sim/sfpu/library/logarithm.hpp"
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/sweep.hpp"

namespace tensim::sfpu {
namespace {

constexpr float kPolynomialLimit = 5.0F;

// ln(1 + e ** -gap)
Float softplus_excess(Float gap, bool precise) {
    if (!precise) {
        return select(gap > kPolynomialLimit, 0.0F,
                      polynomial(gap, {6.9423984729e-1F, -5.0932420424e-1F, 1.4279095486e-1F, -1.3000584069e-2F,
                                       -1.8627923291e-3F, 5.0152968088e-4F, -3.1273466851e-5F}));
    }
    const Float small = exp_tail(-gap, true);
    return select(
        gap > kPolynomialLimit, small * polynomial(small, {1.0F, -0.5F, 0.333333343F}),
        polynomial(gap, {6.9310557842e-1F, -4.9926245213e-1F, 1.2186349183e-1F, 5.6753782555e-3F, -1.0528374463e-2F,
                         2.7290175203e-3F, -3.4358495031e-4F, 2.1285692128e-5F, -4.8245715334e-7F}));
}

// slot, fp32 DEST, whether INP_FLOAT32 is defined, beta, 1 / beta, threshold, which of the first two are literals
void softplus(Routine& r) {
    const Float scaled = times(r.load(r.arg(0)), r.float_arg(3), r.flag(6));
    const Float sum = max(scaled, 0.0F) + softplus_excess(magnitude(scaled), r.flag(2));
    r.store(r.arg(0), round_unless(r.flag(1), times(sum, r.float_arg(4), r.flag(7))), scaled <= r.float_arg(5));
}

// fp32 DEST
void logaddexp_init(Routine& r) {
    r.set_stepping();
    if (r.flag(0)) {
        init_logarithm(r, true);
        return;
    }
    r.set_constant(0, Float(-0x1.f48448p-2F));
    r.set_constant(1, Float(0x1.074d5ap-2F));
    r.set_constant(2, Float(-0x1.3402cep-4F));
}

// ln(1 + base ** -gap)
Float logaddexp_excess(Routine& r, Float gap, bool fp32, bool base_is_two) {
    if (fp32) {
        return log_one_plus(r, exp_fine(base_is_two ? gap * -kLn2 : -gap), true);
    }
    const Float small = round_to_bf16(base_is_two ? exp2_coarse(-gap) : exp_coarse_unguarded(-min(gap, 88.0F)));
    return mad(polynomial(small, {r.constant(0), r.constant(1), r.constant(2)}), small * small, small);
}

// a, b, result, fp32 DEST
template <bool kBaseIsTwo>
void logaddexp(Routine& r) {
    sweep(r, {}, [&] {
        binary(r, [&](Float a, Float b) {
            const Float gap = abs(a - b);
            const Mask undefined = gap == kNan;
            const Float larger = select(undefined, a + b, max(a, b));
            const Float excess = logaddexp_excess(r, select(undefined, 0.0F, gap), r.flag(3), kBaseIsTwo);
            return round_unless(r.flag(3), mad(excess, kBaseIsTwo ? kLog2E : 1.0F, larger));
        });
    });
}

}  // namespace

std::span<const Entry> log_sums_entries() {
    static constexpr Entry kEntries[] = {
        {"softplus_tile", softplus},
        {"softplus_tile_pack", softplus, Thread::Pack},
        {"softplus_tile_init", plain_init},
        {"softplus_tile_init_pack", plain_init, Thread::Pack},
        {"logaddexp_binary_tile", logaddexp<false>},
        {"logaddexp2_binary_tile", logaddexp<true>},
        {"logaddexp_binary_tile_init", logaddexp_init},
        {"logaddexp2_binary_tile_init", logaddexp_init},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
