// One lane of the unpacker and of the packer, in plain scalar form.
#pragma once

#include <cstdint>

#include "sim/numerics/float_bits.hpp"

namespace tensim::numerics {

constexpr uint32_t unpack_bf16(uint16_t stored) { return uint32_t{stored} << 16; }

// The source registers hold 19 bits, of which 16 are used with 16-bit DEST. The rest is cut off, not rounded.
constexpr uint32_t unpack_fp32(uint32_t stored, DestWidth width) {
    return width == DestWidth::Bits16 ? flush_keeping_sign(stored) & kBf16Mask : stored & kTf32Mask;
}

// Ties go away from zero, NaN becomes infinity, and denormals and -0 become +0.
constexpr uint16_t pack_bf16(uint32_t dest) {
    const uint32_t number = is_nan(dest) ? (dest & kSignBit) | kInfinity : dest;
    return static_cast<uint16_t>(flush_to_positive_zero(number + 0x8000) >> 16);
}

// From 16-bit DEST a value passes the bfloat16 stage on its way.
constexpr uint32_t pack_fp32(uint32_t dest, DestWidth width) {
    return width == DestWidth::Bits16 ? unpack_bf16(pack_bf16(dest)) : dest;
}

}  // namespace tensim::numerics
