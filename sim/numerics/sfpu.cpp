#include "sim/numerics/sfpu.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace tensim::numerics {
namespace {

// The adder keeps three bits below the significand, so its unit bit is bit 26.
constexpr int kGuardBits = 3;

uint32_t shift_sticky(uint64_t value, int count) {
    const uint64_t kept = value >> count;
    return static_cast<uint32_t>(kept) | (kept << count != value ? 1 : 0);
}

// Unlike IEEE, an operand that is shifted out whole leaves no sticky bit.
int32_t align(uint32_t magnitude, int count, bool negative) {
    const uint32_t aligned = count >= 32 || magnitude >> count == 0 ? 0 : shift_sticky(magnitude, count);
    return negative ? -static_cast<int32_t>(aligned) : static_cast<int32_t>(aligned);
}

uint32_t non_finite_result(uint32_t a, uint32_t b, uint32_t c) {
    const bool infinite_factor = exponent_of(a) == kMaxExponent || exponent_of(b) == kMaxExponent;
    const bool zero_factor = exponent_of(a) == 0 || exponent_of(b) == 0;
    const bool infinite_addend = exponent_of(c) == kMaxExponent;
    const bool opposed = infinite_addend && is_negative(a ^ b ^ c);
    if (is_nan(a) || is_nan(b) || is_nan(c) || (infinite_factor && (zero_factor || opposed))) {
        return kQuietNan;
    }
    return infinite_addend ? c : ((a ^ b) & kSignBit) | kInfinity;
}

// Nearest-even. Every result below the least normal is rounded as if it lay just below it, so only a carry saves it.
uint32_t round_magnitude(uint32_t magnitude, int exponent) {
    const int leading_zeros = std::countl_zero(magnitude);
    const int biased = exponent + (31 - leading_zeros) - (23 + kGuardBits);
    const uint64_t left_aligned = uint64_t{magnitude} << (leading_zeros + 1);
    const int dropped = biased > 0 ? 9 : 10;
    const uint64_t below_half = (uint64_t{1} << (dropped - 1)) - 1;
    const uint64_t significand = (left_aligned + below_half + (left_aligned >> dropped & 1)) >> dropped;
    if (biased <= 0) {
        return significand == kImplicitBit ? kImplicitBit : 0;
    }
    const uint64_t result = (static_cast<uint64_t>(biased - 1) << 23) + significand;
    return static_cast<uint32_t>(std::min<uint64_t>(result, kInfinity));
}

}  // namespace

uint32_t sfpu_multiply_add(uint32_t a, uint32_t b, uint32_t c) {
    const int product_exponent = exponent_of(a) + exponent_of(b) - kExponentBias;
    if (std::max({exponent_of(a), exponent_of(b), exponent_of(c), product_exponent}) >= kMaxExponent) {
        return non_finite_result(a, b, c);
    }
    const uint32_t zero = (a ^ b) & c & kSignBit;
    // The product is cut to the adder's width first, which is why this is not a true fused operation.
    const uint32_t product = shift_sticky(uint64_t{significand_of(a)} * significand_of(b), 23 - kGuardBits);
    if (product == 0 || product_exponent < 0) {
        return exponent_of(c) == 0 ? zero : c;
    }
    const int exponent = std::max(product_exponent, exponent_of(c));
    const int32_t sum = align(product, exponent - product_exponent, is_negative(a ^ b)) +
                        align(significand_of(c) << kGuardBits, exponent - exponent_of(c), is_negative(c));
    if (sum == 0) {
        return zero;
    }
    return (sum < 0 ? kSignBit : 0) | round_magnitude(static_cast<uint32_t>(std::abs(sum)), exponent);
}

uint32_t sfpu_binary(BinaryOp op, uint32_t a, uint32_t b, DestWidth width, StoreRounding rounding) {
    const bool multiply = op == BinaryOp::Multiply;
    uint32_t result =
        multiply ? sfpu_multiply_add(a, b, 0) : sfpu_multiply_add(op == BinaryOp::Add ? kOne : kOne | kSignBit, b, a);
    if (width == DestWidth::Bits16 && (multiply || rounding == StoreRounding::NearestEven)) {
        result = round_to_bf16_even(result);
    }
    // The routine makes 0 * infinity zero, as on the FPU.
    if (width == DestWidth::Bits16 && multiply && (a == 0 || b == 0)) {
        result = 0;
    }
    return sfpu_store(result, width);
}

}  // namespace tensim::numerics
