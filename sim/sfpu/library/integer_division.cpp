// Quotients, remainders and common factors of 32-bit integers. The vector unit has no divider, so each starts from a
// float estimate or works bit by bit. The steps are modelled because they decide what a zero divisor gives.
#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/integers.hpp"
#include "sim/sfpu/library/roots.hpp"

namespace tensim::sfpu {
namespace {

// a, b, result, which is a float
void true_quotient(Routine& r) {
    const Int a = swap_sign_magnitude(r.load_int(r.arg(0)));
    const Int b = swap_sign_magnitude(r.load_int(r.arg(1)));
    const Float dividend = sign_magnitude_to_float(a);
    const Float divisor = sign_magnitude_to_float(b);
    const Float inverse = reciprocal(r, divisor, 2);
    const Float estimate = dividend * inverse;
    const Float refined = mad(mad(-estimate, divisor, dividend), inverse, estimate);
    r.store(r.arg(2), select(b == 0, estimate, select(a == b, 1.0F, refined)));
}

// Adding this to a float quotient leaves it in the fraction, in units of 1,024.
void init_division(Routine& r) { r.set_constant(0, Float(0x1p33F)); }

struct Division {
    Int quotient;
    Int remainder;
};

// The routines for quotients and for remainders spend their instructions differently.
enum class Wanted : uint8_t { Quotient, Remainder, RemainderOf31Bits };

// Of two magnitudes: a coarse quotient, a correction from what that leaves, and a last step of one.
Division divide(Routine& r, Int a, Int b, Wanted wanted) {
    const Float divisor = magnitude_to_float(b);
    const Float seed = approx_reciprocal(divisor);
    const Float error = mad(-seed, divisor, 1.0F);
    const Float inverse = mad(wanted == Wanted::Quotient ? mad(error, error, error) : error, seed, seed);

    const Int coarse = fraction(mad(magnitude_to_float(a), inverse, r.constant(0)));
    const Int left = a - (multiply23_low(coarse, b) << 10);

    const Float left_size = wanted == Wanted::Quotient ? add_exponent(sign_magnitude_to_float(abs(left) >> 1), 1)
                                                       : magnitude_to_float(abs(left));
    const Int correction = round_to_unsigned(left_size * inverse, kMostUInt16);
    // Before anything is taken away, only 2^31 looks negative.
    const Mask took_some = (wanted == Wanted::Quotient ? coarse << 10 : coarse) != 0;
    const Mask overshot = wanted == Wanted::RemainderOf31Bits ? sign_set(left) : sign_set(left) & took_some;
    const Int rest = left - negate_if(overshot, multiply_by_small(b, correction));

    const Mask under = sign_set(rest);
    const Mask over = rest >= b;
    return {(coarse << 10) + negate_if(overshot, correction) + select(under, -1, select(over, Int(1), Int(0))),
            select(under, rest + b, select(over, rest - b, rest))};
}

template <bool kRoundDown>
void quotient(Routine& r) {
    integer_binary(r, Format::Int32, [&](Int a, Int b) {
        const Division division = divide(r, abs(a), abs(b), Wanted::Quotient);
        const Mask negative = sign_set(a ^ b);
        const Int truncated = negate_if(negative, division.quotient);
        return kRoundDown ? select(negative & (division.remainder != 0), truncated - 1, truncated) : truncated;
    });
}

template <bool kSignOfDivisor>
void signed_remainder(Routine& r) {
    integer_binary(r, Format::Int32, [&](Int a, Int b) {
        const Int rest = negate_if(sign_set(a), divide(r, abs(a), abs(b), Wanted::Remainder).remainder);
        return kSignOfDivisor ? select(sign_set(a ^ b) & (rest != 0), rest + b, rest) : rest;
    });
}

// Half of the dividend fits the signed division, and a divisor of 2^31 or more goes into it at most once.
Int remainder_of_unsigned(Routine& r, Int a, Int b) {
    const Int of_half = divide(r, a >> 1, abs(b), Wanted::RemainderOf31Bits).remainder;
    const Int rest = select(sign_set(b), a, of_half + of_half + (a & 1));
    const Mask too_small = sign_set(b & ~rest) | (rest < b);
    return select(too_small, rest, rest - b);
}

void unsigned_remainder(Routine& r) {
    integer_binary(r, Format::UInt32, [&](Int a, Int b) { return remainder_of_unsigned(r, a, b); });
}

// slot, divisor
void remainder_by_scalar(Routine& r) {
    const uint32_t divisor = r.arg(1);
    integer_unary(r, Format::UInt32, [&](Int a) {
        if (numerics::is_negative(divisor)) {
            return select(is_less(a, divisor, false), a, a - divisor);
        }
        return (divisor & (divisor - 1)) == 0 ? a & (divisor - 1) : remainder_of_unsigned(r, a, divisor);
    });
}

constexpr std::string_view kGcdSteps = "the steps of gcd in the replay buffer";

void init_gcd(Routine& r) { r.prepares(kGcdSteps); }

Int zeros_above_lowest_one(Int a) { return leading_zeros(a & -a); }

// The binary algorithm, with the common power of two left in place. It ends after `rounds`, finished or not.
Int common_divisor(Routine& r, Int a, Int b, int rounds) {
    r.needs(kGcdSteps);
    r.uses_address_mode_3();
    const Int common = zeros_above_lowest_one(a | b);
    const Mask b_has_more_twos = (b << common) == 0;
    Int divisor = abs(select(b_has_more_twos, a, b));
    Int rest = abs(select(b_has_more_twos, b, a));
    for (int round = 0; round < rounds; ++round) {
        const Mask done = rest == 0;
        const Float reduced = as_float(shift(rest, zeros_above_lowest_one(rest) - common));
        const Int smaller = bits(min(reduced, as_float(divisor)));
        rest = select(done, 0, abs(smaller - bits(max(reduced, as_float(divisor)))));
        divisor = select(done, divisor, smaller);
    }
    return divisor;
}

void gcd(Routine& r) {
    integer_binary(r, Format::Int32, [&](Int a, Int b) { return common_divisor(r, a, b, 30); });
}

// The constants are the best straight line for a reciprocal on [0.5, 1].
void init_lcm(Routine& r) {
    init_gcd(r);
    r.set_constant(0, Float(48.0F / 17.0F));
    r.set_constant(1, Float(32.0F / 17.0F));
}

// It is right only for operands of 15 bits.
void lcm(Routine& r) {
    integer_binary(r, Format::Int32, [&](Int a, Int b) {
        const Float divisor = sign_magnitude_to_float(common_divisor(r, a, b, 14));
        const Float scaled = set_exponent(-magnitude(divisor), 126);
        Float inverse = mad(scaled, r.constant(1), r.constant(0));
        for (int step = 0; step < 2; ++step) {
            inverse = mad(mad(inverse, scaled, 1.0F), inverse, inverse);
        }
        inverse = set_exponent(inverse, exponent(inverse) - exponent(divisor) + 126);
        const Int factor = round_to_unsigned(sign_magnitude_to_float(abs(a)) * inverse, kMostUInt16);
        return multiply23_low(factor, abs(b)) + (multiply23_high(factor, abs(b)) << 23);
    });
}

}  // namespace

std::span<const Entry> integer_division_entries() {
    static constexpr Entry kEntries[] = {
        {"div_int32_tile_init", init_reciprocal},
        {"div_int32_tile", true_quotient},
        {"div_int32_floor_tile_init", init_division},
        {"div_int32_floor_tile", quotient<true>},
        {"div_int32_trunc_tile_init", init_division},
        {"div_int32_trunc_tile", quotient<false>},
        {"fmod_int32_tile_init", init_division},
        {"fmod_int32_tile", signed_remainder<false>},
        {"remainder_int32_tile_init", init_division},
        {"remainder_int32_tile", signed_remainder<true>},
        {"remainder_uint32_tile_init", init_division},
        {"remainder_uint32_tile", unsigned_remainder},
        {"remainder_tile_uint32_init", init_division},
        {"remainder_tile_uint32", remainder_by_scalar},
        {"gcd_tile_init", init_gcd},
        {"gcd_tile", gcd},
        {"lcm_tile_init", init_lcm},
        {"lcm_tile", lcm},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
