// Remainders of floats. Each takes a whole quotient from a reciprocal, and then mends what that got wrong.
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/roots.hpp"
#include "sim/sfpu/library/rounding.hpp"
#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {
namespace {

// divisor, its reciprocal
void init_scalar(Routine& r) {
    r.set_constant(0, r.float_arg(0));
    r.set_constant(1, r.float_arg(1));
}

// The divisor is taken away at most ten more times, and only from a positive result.
Float settle(Float rest, Float divisor_size) {
    rest = select(divisor_size == 0.0F, kNan, rest);
    for (int round = 0; round < 10; ++round) {
        rest = select(rest >= divisor_size, rest - divisor_size, rest);
    }
    return select(abs(rest) - divisor_size == 0.0F, 0.0F, rest);
}

void fmod_by_scalar(Routine& r) {
    const Float divisor_size = abs(r.constant(0));
    unary(r, [&](Float x) {
        const Float size = abs(x);
        const Float ratio = size * abs(r.constant(1));
        const Float whole = round_toward_zero(ratio);
        const Mask overshot = (exponent(ratio) < 23) & (whole * divisor_size > size);
        const Float rest = mad(-select(overshot, whole - 1.0F, whole), divisor_size, size);
        return settle(copy_sign(rest, x), divisor_size);
    });
}

void remainder_by_scalar(Routine& r) {
    const Float divisor = r.constant(0);
    const Float divisor_size = abs(divisor);
    unary(r, [&](Float x) {
        const Float size = abs(x);
        Float rest = mad(-round_toward_zero(size * abs(r.constant(1))), divisor_size, size);
        rest = select(sign_set(x) & (rest != 0.0F), divisor_size - rest, rest);
        rest = select(sign_set(divisor) & (rest != 0.0F), rest + divisor, rest);
        return settle(copy_sign(rest, divisor), divisor_size);
    });
}

// Both take a, b, result and fp32 DEST.
void fmod_of_tiles(Routine& r) {
    binary(r, [&](Float a, Float b) {
        const Float size = abs(b);
        Float rest = mad(-round_toward_zero(a * reciprocal(r, b, 2)), b, a);
        rest = select(abs(rest) >= size, select(sign_set(rest), rest + size, rest - size), rest);
        const Float at_most_zero = select(rest > 0.0F, rest - size, rest);
        rest = select(sign_set(a), at_most_zero, select(sign_set(rest), rest + size, rest));
        return round_unless(r.flag(3), select(b == 0.0F, kNan, select(a == b, 0.0F, rest)));
    });
}

void remainder_of_tiles(Routine& r) {
    binary(r, [&](Float a, Float b) {
        Float rest = mad(-round_down(a * reciprocal(r, b, 2)), b, a);
        rest = select((rest != 0.0F) & sign_set(bits(rest) ^ bits(b)), rest + b, rest);
        const Float excess = rest - b;
        const Mask too_high = (a > 0.0F) & (b > 0.0F) & (excess >= 0.0F);
        const Mask too_low = sign_set(a) & sign_set(b) & (excess <= 0.0F);
        return round_unless(r.flag(3), select(b == 0.0F, kNan, select(too_high | too_low, excess, rest)));
    });
}

}  // namespace

std::span<const Entry> remainders_entries() {
    static constexpr Entry kEntries[] = {
        {"fmod_tile_init", init_scalar},
        {"fmod_tile", fmod_by_scalar},
        {"remainder_tile_init", init_scalar},
        {"remainder_tile", remainder_by_scalar},
        {"fmod_binary_tile_init", init_reciprocal},
        {"fmod_binary_tile", fmod_of_tiles},
        {"remainder_binary_tile_init", init_reciprocal},
        {"remainder_binary_tile", remainder_of_tiles},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
