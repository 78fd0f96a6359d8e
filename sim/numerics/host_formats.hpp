// The conversions that ttnn's `from_torch` and `to_torch` make on the host. They differ from the packer's.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/numerics/float_bits.hpp"

namespace tensim::numerics {

constexpr uint16_t host_to_bf16(uint32_t fp32) {
    return static_cast<uint16_t>((is_nan(fp32) ? kQuietNan : round_to_bf16_even(fp32)) >> 16);
}

inline constexpr size_t kBlockValues = 16;

// Values that share an exponent. Each code is a sign above a magnitude, in 8 or 4 bits.
struct FloatBlock {
    uint8_t exponent = 0;
    std::array<uint8_t, kBlockValues> codes{};
};

FloatBlock host_to_block(const std::array<uint32_t, kBlockValues>& fp32, int code_bits);
uint32_t host_from_block(uint8_t exponent, uint8_t code, int code_bits);

}  // namespace tensim::numerics
