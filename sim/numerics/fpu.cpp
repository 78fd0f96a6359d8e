#include "sim/numerics/fpu.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace tensim::numerics {
namespace {

enum class Ties : uint8_t { Up, Down };

uint32_t drop_bits(uint32_t magnitude, int count, Ties ties) {
    if (count == 0) {
        return magnitude;
    }
    const int shift = std::min(count, 30);
    return (magnitude + (1U << (shift - 1)) - (ties == Ties::Down ? 1 : 0)) >> shift;
}

// With 16-bit DEST the adder is 13 bits narrower, which costs a second rounding.
int32_t align(const FpuTerm& term, int exponent, DestWidth width, Ties ties) {
    uint32_t aligned = drop_bits(term.magnitude, exponent - term.exponent, ties);
    if (width == DestWidth::Bits16) {
        aligned = drop_bits(aligned, 13, ties) << 13;
    }
    return term.negative ? -static_cast<int32_t>(aligned) : static_cast<int32_t>(aligned);
}

uint32_t round_into_dest(const FpuTerm& sum, DestWidth width) {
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

uint32_t source_significand(uint32_t bits) { return significand_of(bits) >> 13; }

// The multipliers take 5 bits of SrcA and 7 of SrcB, so each 11-bit significand is fed in two slices.
// The lowest bit of SrcA is in neither (ttsim, `elwmul`).
constexpr bool takes_low_a(unsigned phase) { return (phase & 1) != 0; }
constexpr bool takes_low_b(unsigned phase) { return (phase & 2) != 0; }

}  // namespace

// A new term breaks ties towards +infinity, the old DEST value away from zero.
uint32_t fpu_accumulate(std::initializer_list<FpuTerm> terms, uint32_t dest, DestWidth width) {
    int exponent = exponent_of(dest);
    for (const FpuTerm& term : terms) {
        exponent = std::max(exponent, term.exponent);
    }
    if (exponent == 0) {
        return 0;
    }
    int32_t sum = align({is_negative(dest), exponent_of(dest), significand_of(dest)}, exponent, width, Ties::Up);
    for (const FpuTerm& term : terms) {
        sum += align(term, exponent, width, term.negative ? Ties::Down : Ties::Up);
    }
    return round_into_dest({sum < 0, exponent, static_cast<uint32_t>(std::abs(sum))}, width);
}

FpuTerm fpu_sum(uint32_t a, uint32_t b, bool keep_denormals) {
    a = flush_to_positive_zero(a);
    b = keep_denormals ? b : flush_to_positive_zero(b);
    if (magnitude_of(a) < magnitude_of(b)) {
        std::swap(a, b);
    }
    const auto significand = [](uint32_t bits) { return bits == 0 ? 0 : source_significand(bits | kOne); };
    // The smaller operand is first rounded to the larger one's 11 bits, whatever the width of DEST.
    const auto larger = static_cast<int32_t>(significand(a));
    const auto smaller = static_cast<int32_t>(drop_bits(significand(b), exponent_of(a) - exponent_of(b), Ties::Up));
    const int32_t sum = is_negative(a ^ b) ? larger - smaller : larger + smaller;
    return {is_negative(a) != (sum < 0), exponent_of(a), static_cast<uint32_t>(std::abs(sum)) << 13};
}

FpuTerm fpu_partial_product(uint32_t a, uint32_t b, unsigned phase) {
    if (exponent_of(a) == 0 || exponent_of(b) == 0) {
        return {};
    }
    const bool low_a = takes_low_a(phase);
    const bool low_b = takes_low_b(phase);
    const int exponent = exponent_of(a) + exponent_of(b) - kExponentBias - (low_a ? 5 : 0) - (low_b ? 7 : 0);
    const uint32_t slice_a = (source_significand(a) >> (low_a ? 1 : 6)) & 0x1F;
    const uint32_t slice_b = low_b ? (source_significand(b) & 0xF) << 3 : source_significand(b) >> 4;
    return {is_negative(a ^ b), exponent, slice_a * slice_b << 13};
}

uint32_t fpu_add(uint32_t a, uint32_t b, uint32_t dest, DestWidth width) {
    return fpu_accumulate({fpu_sum(a, b)}, dest, width);
}

uint32_t fpu_multiply(uint32_t a, uint32_t b, uint32_t dest, DestWidth width, unsigned phases) {
    for (unsigned phase = 0; phase < phases; ++phase) {
        const FpuTerm product = fpu_partial_product(a, b, phase);
        dest = fpu_accumulate({product.exponent > 0 ? product : FpuTerm{}}, dest, width);
    }
    return dest;
}

int32_t fpu_integer(uint32_t source) {
    const auto magnitude = static_cast<int32_t>(source_significand(source) & 0x3FF);
    return is_negative(source) ? -magnitude : magnitude;
}

// The slices keep their weights. The two highest bits of SrcA are in neither.
int32_t fpu_integer_product(uint32_t a, uint32_t b, unsigned phase) {
    const auto slice = [](uint32_t source, uint32_t bits) {
        return fpu_integer(source & (~kFractionMask | bits << 13));
    };
    return slice(a, takes_low_a(phase) ? 0x1F : 0xE0) * slice(b, takes_low_b(phase) ? 0xF : 0x3F0);
}

uint32_t fpu_integer_accumulate(int32_t term, uint32_t dest) {
    const int64_t old = magnitude_of(dest);
    const int64_t sum = term + (is_negative(dest) ? -old : old);
    return (sum < 0 ? kSignBit : 0) | static_cast<uint32_t>(std::min<int64_t>(std::abs(sum), ~kSignBit));
}

uint32_t fpu_move(uint32_t a, DestWidth width, bool keep_denormals) {
    if (width == DestWidth::Bits32) {
        return fpu_add(a, 0, 0, width);  // The library reaches 32-bit DEST by adding zero.
    }
    return (keep_denormals ? a : flush_to_positive_zero(a)) & kBf16Mask;
}

}  // namespace tensim::numerics
