#include "sim/numerics/host_formats.hpp"

#include <algorithm>
#include <bit>

namespace tensim::numerics {

FloatBlock host_to_block(const std::array<uint32_t, kBlockValues>& fp32, int code_bits) {
    int shared = 0;
    for (const uint32_t value : fp32) {
        shared = std::max(shared, exponent_of(value));
    }
    const uint32_t sign_bit = 1U << (code_bits - 1);
    const int dropped = 25 - code_bits;
    FloatBlock block{.exponent = static_cast<uint8_t>(shared)};
    for (size_t i = 0; i < kBlockValues; ++i) {
        // Aligning truncates, so only the bits that survive it can break a tie.
        const uint32_t aligned = significand_of(fp32[i]) >> std::min(shared - exponent_of(fp32[i]), 31);
        const uint32_t nearest = (aligned + (1U << (dropped - 1)) - 1 + ((aligned >> dropped) & 1)) >> dropped;
        const uint32_t magnitude = std::min(nearest, sign_bit - 1);
        block.codes[i] =
            static_cast<uint8_t>(magnitude != 0 && is_negative(fp32[i]) ? magnitude | sign_bit : magnitude);
    }
    return block;
}

uint32_t host_from_block(uint8_t exponent, uint8_t code, int code_bits) {
    const uint32_t sign_bit = 1U << (code_bits - 1);
    const uint32_t sign = (code & sign_bit) != 0 ? kSignBit : 0;
    const uint32_t magnitude = code & (sign_bit - 1);
    if (magnitude == 0) {
        return sign;
    }
    const int leading_zeros = std::countl_zero(magnitude);
    const int own_exponent = exponent - (leading_zeros - (33 - code_bits));
    return sign | static_cast<uint32_t>(own_exponent) << 23 | ((magnitude << leading_zeros >> 8) & kFractionMask);
}

}  // namespace tensim::numerics
