#include "sim/numerics/fpu.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace tensim::numerics {
namespace {

// An unnormalised value on its way to the accumulator. Bit 23 of `magnitude` has the weight of `exponent`.
struct Term {
    bool negative = false;
    int exponent = 0;
    uint32_t magnitude = 0;
};

enum class Ties : uint8_t { Up, Down };

uint32_t drop_bits(uint32_t magnitude, int count, Ties ties) {
    if (count == 0) {
        return magnitude;
    }
    const int shift = std::min(count, 30);
    return (magnitude + (1U << (shift - 1)) - (ties == Ties::Down ? 1 : 0)) >> shift;
}

// With 16-bit DEST the adder is 13 bits narrower, which costs a second rounding.
int32_t align(const Term& term, int exponent, DestWidth width, Ties ties) {
    uint32_t aligned = drop_bits(term.magnitude, exponent - term.exponent, ties);
    if (width == DestWidth::Bits16) {
        aligned = drop_bits(aligned, 13, ties) << 13;
    }
    return term.negative ? -static_cast<int32_t>(aligned) : static_cast<int32_t>(aligned);
}

uint32_t round_into_dest(const Term& sum, DestWidth width) {
    if (sum.magnitude == 0) {
        return 0;
    }
    const int kept = width == DestWidth::Bits16 ? 8 : 24;
    const int excess = std::max(32 - std::countl_zero(sum.magnitude) - kept, 0);
    const uint32_t rounded = drop_bits(sum.magnitude, excess, Ties::Up) << excess;
    const int leading_zeros = std::countl_zero(rounded);
    const int exponent = sum.exponent + 8 - leading_zeros;
    if (exponent <= 0) {
        return 0;
    }
    const uint32_t sign = sum.negative ? kSignBit : 0;
    if (exponent >= kMaxExponent) {
        return sign | kInfinity;
    }
    return sign | static_cast<uint32_t>(exponent) << 23 | ((rounded << leading_zeros >> 8) & kFractionMask);
}

// A new term breaks ties towards +infinity, the old DEST value away from zero.
uint32_t accumulate(const Term& term, uint32_t dest, DestWidth width) {
    const Term old{is_negative(dest), exponent_of(dest), significand_of(dest)};
    const int exponent = std::max(term.exponent, old.exponent);
    const int32_t sum =
        align(term, exponent, width, term.negative ? Ties::Down : Ties::Up) + align(old, exponent, width, Ties::Up);
    return round_into_dest({sum < 0, exponent, static_cast<uint32_t>(std::abs(sum))}, width);
}

uint32_t source_significand(uint32_t bits) { return significand_of(bits) >> 13; }

// The multipliers take 5 bits of SrcA and 7 of SrcB, so each 11-bit significand is fed in two slices.
// The lowest bit of SrcA is in neither (ttsim, `elwmul`).
Term partial_product(uint32_t a, uint32_t b, unsigned phase) {
    const bool low_a = (phase & 1) != 0;
    const bool low_b = (phase & 2) != 0;
    const int exponent = exponent_of(a) + exponent_of(b) - kExponentBias - (low_a ? 5 : 0) - (low_b ? 7 : 0);
    if (exponent_of(a) == 0 || exponent_of(b) == 0 || exponent <= 0) {
        return {};
    }
    const uint32_t slice_a = (source_significand(a) >> (low_a ? 1 : 6)) & 0x1F;
    const uint32_t slice_b = low_b ? (source_significand(b) & 0xF) << 3 : source_significand(b) >> 4;
    return {is_negative(a ^ b), exponent, slice_a * slice_b << 13};
}

}  // namespace

uint32_t fpu_add(uint32_t a, uint32_t b, uint32_t dest, DestWidth width) {
    a = flush_to_positive_zero(a);
    b = flush_to_positive_zero(b);
    if (magnitude_of(a) < magnitude_of(b)) {
        std::swap(a, b);
    }
    // The smaller operand is first rounded to the larger one's 11 bits, whatever the width of DEST.
    const uint32_t larger = source_significand(a);
    const uint32_t smaller = drop_bits(source_significand(b), exponent_of(a) - exponent_of(b), Ties::Up);
    const uint32_t sum = is_negative(a ^ b) ? larger - smaller : larger + smaller;
    return accumulate({is_negative(a), exponent_of(a), sum << 13}, dest, width);
}

uint32_t fpu_multiply(uint32_t a, uint32_t b, uint32_t dest, DestWidth width, unsigned phases) {
    for (unsigned phase = 0; phase < phases; ++phase) {
        dest = accumulate(partial_product(a, b, phase), dest, width);
    }
    return dest;
}

uint32_t fpu_move(uint32_t a, DestWidth width, bool keep_denormals) {
    if (width == DestWidth::Bits32) {
        return fpu_add(a, 0, 0, width);  // The library reaches 32-bit DEST by adding zero.
    }
    return (keep_denormals ? a : flush_to_positive_zero(a)) & kBf16Mask;
}

}  // namespace tensim::numerics
