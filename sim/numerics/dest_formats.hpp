// How DEST holds what is not a float.
//
// The hardware stores a float's high half as sign, fraction, exponent. The model keeps every lane in the usual order,
// with a 16-bit value in the high half. So a uint16, which the hardware stores as it is, appears with its bits
// reordered.
#pragma once

#include <cstdint>

#include "sim/numerics/float_bits.hpp"

namespace tensim::numerics {

constexpr uint32_t lane_from_raw(uint32_t raw) {
    return (raw & 0x8000'FFFF) | (raw & 0x00FF'0000) << 7 | (raw & 0x7F00'0000) >> 8;
}

constexpr uint32_t raw_from_lane(uint32_t lane) {
    return (lane & 0x8000'FFFF) | (lane & 0x7F80'0000) >> 7 | (lane & 0x007F'0000) << 8;
}

constexpr uint32_t lane_from_uint16(uint32_t value) { return lane_from_raw(value << 16); }
constexpr uint32_t uint16_from_lane(uint32_t lane) { return raw_from_lane(lane) >> 16; }

}  // namespace tensim::numerics
