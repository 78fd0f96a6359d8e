#include "sim/numerics/packing.hpp"

#include <algorithm>

namespace tensim::numerics {
namespace {

// For finite values with |large| >= |small|.
uint32_t nearest_sum(uint32_t large, uint32_t small) {
    constexpr int kGuardBits = 32;  // An operand that is shifted further cannot reach half of the last place.
    const int distance = std::min(exponent_of(large) - exponent_of(small), kGuardBits);
    const uint64_t first = uint64_t{significand_of(large)} << kGuardBits;
    const uint64_t second = uint64_t{significand_of(small)} << (kGuardBits - distance);
    const uint64_t sum = is_negative(large) == is_negative(small) ? first + second : first - second;
    if (sum == 0) {
        return large & small & kSignBit;
    }
    const int excess = static_cast<int>(std::bit_width(sum)) - 24;
    const int exponent = exponent_of(large) + excess - kGuardBits;
    if (exponent <= 0) {
        return large & kSignBit;
    }
    const uint64_t rounded = (sum + (uint64_t{1} << (excess - 1)) - 1 + (sum >> excess & 1)) >> excess;
    const uint64_t magnitude = (static_cast<uint64_t>(exponent - 1) << 23) + rounded;
    return (large & kSignBit) | static_cast<uint32_t>(std::min<uint64_t>(magnitude, kInfinity));
}

}  // namespace

uint32_t accumulate_fp32(uint32_t stored, uint32_t staged) {
    const auto [small, large] =
        std::minmax(stored, staged, [](uint32_t a, uint32_t b) { return magnitude_of(a) < magnitude_of(b); });
    if (exponent_of(large) < kMaxExponent) {
        return nearest_sum(large, small);
    }
    return is_nan(large) || (large ^ small) == kSignBit ? kQuietNan : large;
}

// Rounding twice is harmless, since float32 has more than twice the bits.
uint16_t accumulate_bf16(uint16_t stored, uint16_t staged) {
    const uint32_t old = unpack_bf16(stored);
    const uint32_t added = unpack_bf16(staged);
    if (is_nan(old)) {
        return static_cast<uint16_t>((exponent_of(added) == kMaxExponent ? added : old & ~kFractionMask) >> 16);
    }
    return static_cast<uint16_t>(round_to_bf16_even(accumulate_fp32(old, added)) >> 16);
}

}  // namespace tensim::numerics
