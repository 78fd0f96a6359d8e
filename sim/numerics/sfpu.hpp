// One lane of the vector unit, in plain scalar form: its primitives, and the routines built from them.
#pragma once

#include <cstdint>

#include "sim/numerics/float_bits.hpp"

namespace tensim::numerics {

// `a * b + c` as SFPMAD computes it: partly fused, without denormals, and with one NaN.
// The behaviour is that of ttsim's `fma_model_bh`.
uint32_t sfpu_multiply_add(uint32_t a, uint32_t b, uint32_t c);

// SFPSTORE flushes denormals, and truncates for 16-bit DEST.
constexpr uint32_t sfpu_store(uint32_t value, DestWidth width) {
    return flush_keeping_sign(value) & (width == DestWidth::Bits16 ? kBf16Mask : ~0U);
}

// Whether a routine rounds to nearest-even before it stores to 16-bit DEST. The multiply always does.
enum class StoreRounding : uint8_t { Truncate, NearestEven };

// What `add_binary_tile`, `sub_binary_tile` and `mul_binary_tile` leave in DEST.
uint32_t sfpu_binary(BinaryOp op, uint32_t a, uint32_t b, DestWidth width, StoreRounding rounding);

}  // namespace tensim::numerics
