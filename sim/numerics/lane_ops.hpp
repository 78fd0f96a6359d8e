// The vector unit's primitives. Every SFPU routine is built from these, and each is one instruction on the card.
// The behaviour is that of ttsim's `SFP*` instructions.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/numerics/dest_formats.hpp"
#include "sim/numerics/sfpu.hpp"

namespace tensim::numerics {

inline constexpr uint32_t kSfpuLanes = 32;

// The operands are a, b and c. A mask has all bits set or none.
enum class LaneOp : uint8_t {
    MultiplyAdd,
    Multiply,
    Negate,
    AbsFloat,
    ApproxReciprocal,
    Min,
    Max,
    Exponent,     // Less the bias b.
    Mantissa,     // Ored with b.
    SetSign,      // To that of b.
    SetExponent,  // To the low bits of b.
    AddExponent,
    SetMantissa,
    RoundToBf16,
    RoundToInteger,  // At most b in magnitude, with the sign if c is the sign bit.
    SignMagnitudeToFloat,
    SwapSignMagnitude,
    IntAdd,
    IntSubtract,
    IntAbs,
    Multiply23Low,
    Multiply23High,
    And,
    Or,
    Xor,
    Shift,  // Left by b, or right if b is negative.
    ShiftArithmetic,
    LeadingZeros,
    Greater,
    Equal,
    SignMask,
    Select,  // b where the mask a is set, and otherwise c.
    // The conversions of a load or a store, which are no instructions of their own.
    StoreBf16,
    StoreFp32,
    StoreRaw,
    LoadRaw,
    StoreUInt16,
    LoadUInt16,
    Count,
};

struct LaneOpFacts {
    std::string_view instruction;
    uint32_t operands;
};

LaneOpFacts facts_of(LaneOp op);

// Floats compare by sign and magnitude: -NaN < -inf < -0 < +0 < +inf < +NaN.
constexpr int32_t total_order(uint32_t bits) {
    return static_cast<int32_t>(is_negative(bits) ? bits ^ ~kSignBit : bits);
}

// Ties go away from zero, NaN becomes infinity, and denormals and -0 become +0.
constexpr uint32_t sfpu_round_to_bf16(uint32_t a) {
    return exponent_of(a) == kMaxExponent ? a & ~kFractionMask : (flush_to_positive_zero(a) + 0x8000) & kBf16Mask;
}

// The result is in sign and magnitude, and is never -0. Ties go away from zero.
constexpr uint32_t sfpu_round_to_integer(uint32_t a, uint32_t most, uint32_t sign_mask) {
    const int halves_shift = std::clamp(kExponentBias + 22 - exponent_of(a), 0, 31);
    const uint32_t magnitude = std::min(((significand_of(a) >> halves_shift) + 1) >> 1, most);
    return magnitude == 0 ? 0 : (a & sign_mask) | magnitude;
}

// The reciprocal of the middle of one of 128 intervals, rounded to 8 bits.
constexpr uint32_t sfpu_approx_reciprocal(uint32_t a) {
    const uint32_t fraction = (131'072 / (257 + (a >> 15 & 0xFE)) + 1) / 2 - 128;
    const int exponent = 2 * kExponentBias - 1 - exponent_of(a);
    const uint32_t finite = exponent > 0 ? static_cast<uint32_t>(exponent) << 23 | fraction << 16 : 0;
    return (a & kSignBit) | (exponent_of(a) == 0 ? kInfinity : finite);
}

// Nearest-even. The host's conversion is the same function.
constexpr uint32_t sfpu_sign_magnitude_to_float(uint32_t a) {
    return (a & kSignBit) | std::bit_cast<uint32_t>(static_cast<float>(static_cast<int32_t>(magnitude_of(a))));
}

constexpr uint32_t sfpu_set_exponent(uint32_t a, uint32_t exponent) {
    return (a & ~kInfinity) | (exponent << 23 & kInfinity);
}

// The count is taken modulo 32, in either direction.
constexpr uint32_t sfpu_shift(uint32_t a, uint32_t count, bool arithmetic) {
    const uint32_t right = (0 - count) & 31;
    const uint32_t down = arithmetic ? static_cast<uint32_t>(static_cast<int32_t>(a) >> right) : a >> right;
    return is_negative(count) ? down : a << (count & 31);
}

constexpr uint32_t mask_if(bool condition) { return condition ? ~0U : 0; }

// NOLINTNEXTLINE(readability-function-cognitive-complexity): it is one line for each primitive.
[[gnu::always_inline]] inline uint32_t apply(LaneOp op, uint32_t a, uint32_t b = 0, uint32_t c = 0) {
    switch (op) {
        case LaneOp::MultiplyAdd: return sfpu_multiply_add(a, b, c);
        case LaneOp::Multiply: return sfpu_multiply_add(a, b, 0);
        case LaneOp::Negate: return a ^ kSignBit;
        case LaneOp::AbsFloat: return is_nan(a) ? a : magnitude_of(a);
        case LaneOp::ApproxReciprocal: return sfpu_approx_reciprocal(a);
        case LaneOp::Min: return total_order(a) < total_order(b) ? a : b;
        case LaneOp::Max: return total_order(a) < total_order(b) ? b : a;
        case LaneOp::Exponent: return static_cast<uint32_t>(exponent_of(a)) - b;
        case LaneOp::Mantissa: return (a & kFractionMask) | b;
        case LaneOp::SetSign: return magnitude_of(a) | (b & kSignBit);
        case LaneOp::SetExponent: return sfpu_set_exponent(a, b);
        case LaneOp::AddExponent: return exponent_of(a) == kMaxExponent ? a : sfpu_set_exponent(a, (a >> 23) + b);
        case LaneOp::SetMantissa: return (a & ~kFractionMask) | (b & kFractionMask);
        case LaneOp::RoundToBf16: return sfpu_round_to_bf16(a);
        case LaneOp::RoundToInteger: return sfpu_round_to_integer(a, b, c);
        case LaneOp::SignMagnitudeToFloat: return sfpu_sign_magnitude_to_float(a);
        case LaneOp::SwapSignMagnitude: return is_negative(a) ? (0 - a) | kSignBit : a;
        case LaneOp::IntAdd: return a + b;
        case LaneOp::IntSubtract: return a - b;
        case LaneOp::IntAbs: return is_negative(a) ? 0 - a : a;
        case LaneOp::Multiply23Low: return a * b & kFractionMask;
        case LaneOp::Multiply23High:
            return static_cast<uint32_t>(uint64_t{a & kFractionMask} * (b & kFractionMask) >> 23);
        case LaneOp::And: return a & b;
        case LaneOp::Or: return a | b;
        case LaneOp::Xor: return a ^ b;
        case LaneOp::Shift: return sfpu_shift(a, b, false);
        case LaneOp::ShiftArithmetic: return sfpu_shift(a, b, true);
        case LaneOp::LeadingZeros: return static_cast<uint32_t>(std::countl_zero(a));
        case LaneOp::Greater: return mask_if(total_order(a) > total_order(b));
        case LaneOp::Equal: return mask_if(a == b);
        case LaneOp::SignMask: return mask_if(is_negative(a));
        case LaneOp::Select: return (a & b) | (~a & c);
        case LaneOp::StoreBf16: return sfpu_store(a, DestWidth::Bits16);
        case LaneOp::StoreFp32: return sfpu_store(a, DestWidth::Bits32);
        case LaneOp::StoreRaw: return lane_from_raw(a);
        case LaneOp::LoadRaw: return raw_from_lane(a);
        case LaneOp::StoreUInt16: return lane_from_uint16(a);
        case LaneOp::LoadUInt16: return uint16_from_lane(a);
        case LaneOp::Count: break;
    }
    return 0;
}

// Whole rows of 32 lanes, aligned to 64 bytes. A uniform operand is one row of equal lanes.
struct LaneSpan {
    const uint32_t* lanes;
    bool uniform;

    uint32_t operator[](size_t lane) const { return lanes[uniform ? 0 : lane]; }
};

// The vector form of `apply`. `count` is rounded up to whole rows, and `out` overlaps no operand.
void apply_to_lanes(LaneOp op, const std::array<LaneSpan, 3>& operands, size_t count, uint32_t* out);

}  // namespace tensim::numerics
