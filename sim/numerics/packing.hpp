// One lane of the unpacker and of the packer, in plain scalar form. The behaviour is that of ttsim's UNPACR and PACR.
#pragma once

#include <bit>
#include <cstdint>

#include "sim/numerics/float_bits.hpp"

namespace tensim::numerics {

constexpr uint32_t unpack_bf16(uint16_t stored) { return uint32_t{stored} << 16; }

// The source registers hold 19 bits, of which 16 are used with 16-bit DEST. The rest is cut off, not rounded.
constexpr uint32_t unpack_fp32(uint32_t stored, DestWidth width) {
    return width == DestWidth::Bits16 ? flush_keeping_sign(stored) & kBf16Mask : stored & kTf32Mask;
}

// A sign with no magnitude is -infinity, and an exponent below zero wraps round.
constexpr uint32_t unpack_block_code(uint8_t exponent, uint32_t code, int code_bits) {
    const uint32_t aligned = code << (32 - code_bits);
    const uint32_t magnitude = aligned << 1;
    if (magnitude == 0) {
        return is_negative(aligned) ? kSignBit | kInfinity : 0;
    }
    const int shift = std::countl_zero(magnitude);
    return (aligned & kSignBit) | (static_cast<uint32_t>(exponent - shift) << 23 & kInfinity) |
           (magnitude << shift >> 8 & kFractionMask);
}

// An integer lies where a float has its fraction. Only zero has no exponent.
constexpr uint32_t unpack_uint8(uint32_t stored) { return stored == 0 ? 0 : 16U << 23 | stored << 13; }
constexpr uint32_t integer_in_source(uint32_t lane) { return (lane & kSignBit) | (lane & kFractionMask) >> 13; }

// Ties go away from zero, NaN becomes infinity, and denormals and -0 become +0.
constexpr uint16_t pack_bf16(uint32_t dest) {
    const uint32_t number = is_nan(dest) ? (dest & kSignBit) | kInfinity : dest;
    return static_cast<uint16_t>(flush_to_positive_zero(number + 0x8000) >> 16);
}

// From 16-bit DEST a value passes the bfloat16 stage on its way.
constexpr uint32_t pack_fp32(uint32_t dest, DestWidth width) {
    return width == DestWidth::Bits16 ? unpack_bf16(pack_bf16(dest)) : dest;
}

constexpr uint32_t pack_uint8(uint32_t dest) { return is_negative(dest) ? 0 : dest < 255 ? dest : 255; }

// How many bits of fraction the packer keeps as it reads DEST.
enum class PackRounding : uint8_t { None, SevenBits, SixBits };

enum class ReluMode : uint8_t { Off, Zero, AboveThreshold, UpToThreshold };

struct Relu {
    ReluMode mode = ReluMode::Off;
    uint16_t threshold = 0;  // A bfloat16 that is not negative.
};

// What the packer does to a value before it takes the form of its CB.
struct PackStage {
    DestWidth width = DestWidth::Bits16;
    PackRounding rounding = PackRounding::SevenBits;
    Relu relu{};
};

constexpr uint32_t round_for_packing(uint32_t dest, PackRounding rounding, DestWidth width) {
    if (rounding != PackRounding::SixBits) {
        return rounding == PackRounding::None ? dest : unpack_bf16(pack_bf16(dest));
    }
    const uint32_t number = is_nan(dest) ? (dest & kSignBit) | kInfinity : dest;
    const uint32_t read = width == DestWidth::Bits16 ? flush_to_positive_zero(number) : number;
    return flush_to_positive_zero(read + 0x1'0000) & 0xFFFE'0000;
}

// The upper threshold is compared with 19 bits only.
constexpr uint32_t rectify(uint32_t value, Relu relu) {
    const uint32_t threshold = unpack_bf16(relu.threshold);
    if (relu.mode == ReluMode::Off) {
        return value;
    }
    if (is_negative(value) || (relu.mode == ReluMode::AboveThreshold && value <= threshold)) {
        return 0;
    }
    return relu.mode == ReluMode::UpToThreshold && (value & kTf32Mask) > threshold ? threshold : value;
}

constexpr uint32_t pack_stage(uint32_t dest, const PackStage& stage) {
    return rectify(round_for_packing(dest, stage.rounding, stage.width), stage.relu);
}

// The high half of a staged value, rounded to the exponent that its row shares. Four bits are eight, cut short.
constexpr uint8_t pack_block_code(uint32_t value, int shared_exponent, int code_bits) {
    const int shift = shared_exponent - exponent_of(value);
    const uint32_t rounded = shift >= 8 ? 0 : ((significand_of(value) >> 16 >> shift) + 1) >> 1;
    const uint32_t magnitude = (rounded < 127 ? rounded : 127) >> (8 - code_bits);
    return static_cast<uint8_t>(magnitude != 0 && is_negative(value) ? magnitude | 1U << (code_bits - 1) : magnitude);
}

// L1 accumulation: IEEE addition with denormals flushed. In bfloat16, a NaN in L1 counts as a huge number.
uint32_t accumulate_fp32(uint32_t stored, uint32_t staged);
uint16_t accumulate_bf16(uint16_t stored, uint16_t staged);

}  // namespace tensim::numerics
