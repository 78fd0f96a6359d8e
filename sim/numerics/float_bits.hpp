// Fields of a float32 bit pattern. Every narrower float travels in the high bits of one.
#pragma once

#include <cstdint>

namespace tensim::numerics {

inline constexpr uint32_t kSignBit = 0x8000'0000;
inline constexpr uint32_t kOne = 0x3F80'0000;
inline constexpr uint32_t kInfinity = 0x7F80'0000;
inline constexpr uint32_t kQuietNan = 0x7FC0'0000;
inline constexpr uint32_t kFractionMask = 0x007F'FFFF;
inline constexpr uint32_t kImplicitBit = 0x0080'0000;
inline constexpr uint32_t kBf16Mask = 0xFFFF'0000;
inline constexpr uint32_t kTf32Mask = 0xFFFF'E000;
inline constexpr int kExponentBias = 127;
inline constexpr int kMaxExponent = 255;

// How many bits DEST keeps of each value.
enum class DestWidth : uint8_t { Bits16, Bits32 };

enum class BinaryOp : uint8_t { Add, Subtract, Multiply };

constexpr bool is_negative(uint32_t bits) { return (bits & kSignBit) != 0; }
constexpr uint32_t magnitude_of(uint32_t bits) { return bits & ~kSignBit; }
constexpr int exponent_of(uint32_t bits) { return static_cast<int>(magnitude_of(bits) >> 23); }
constexpr bool is_nan(uint32_t bits) { return magnitude_of(bits) > kInfinity; }

// The 24-bit significand. No unit computes with denormals, so theirs is zero.
constexpr uint32_t significand_of(uint32_t bits) {
    return exponent_of(bits) == 0 ? 0 : (bits & kFractionMask) | kImplicitBit;
}

constexpr uint32_t flush_keeping_sign(uint32_t bits) { return exponent_of(bits) == 0 ? bits & kSignBit : bits; }
constexpr uint32_t flush_to_positive_zero(uint32_t bits) { return exponent_of(bits) == 0 ? 0 : bits; }

// Nearest-even on the bit pattern, with no special case for NaN.
constexpr uint32_t round_to_bf16_even(uint32_t bits) { return (bits + 0x7FFF + ((bits >> 16) & 1)) & kBf16Mask; }

}  // namespace tensim::numerics
