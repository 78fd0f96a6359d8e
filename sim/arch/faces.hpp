// A tile is stored face by face, and each face row by row.
#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/arch/data_format.hpp"

namespace tensim {

constexpr uint32_t index_in_faces(TileShape shape, uint32_t row, uint32_t column) {
    constexpr uint32_t kSide = p150::kFaceSide;
    const uint32_t rows = std::min(shape.height, kSide);
    return (row / rows * shape.width + column / kSide * kSide) * rows + row % rows * kSide + column % kSide;
}

}  // namespace tensim
