// The 64-bit addresses that kernels pass to the NOC.
#pragma once

#include <cstdint>

#include "sim/arch/units.hpp"

namespace tensim::noc {

struct Address {
    NocCoord node{};  // For a multicast, the corner where the rectangle ends.
    uint64_t offset = 0;
    NocCoord first{};  // The corner where it starts.
};

constexpr Address decode_address(uint64_t word) {
    const auto coord = [word](unsigned shift) {
        return NocCoord{static_cast<uint32_t>(word >> shift) & 63, static_cast<uint32_t>(word >> (shift + 6)) & 63};
    };
    return {coord(36), word & ((uint64_t{1} << 36) - 1), coord(48)};
}

// A rectangle follows the NOC's direction of flow. Corners in the other order wrap round the torus.
constexpr bool covers(const Address& rectangle, uint32_t noc, NocCoord coord) {
    const auto between = [](uint32_t low, uint32_t high, uint32_t value) {
        return low <= high ? value >= low && value <= high : value >= low || value <= high;
    };
    const NocCoord low = noc == 0 ? rectangle.first : rectangle.node;
    const NocCoord high = noc == 0 ? rectangle.node : rectangle.first;
    return between(low.x, high.x, coord.x) && between(low.y, high.y, coord.y);
}

}  // namespace tensim::noc
