// Where the values of a tile lie: in a register, which has 64 rows of 16 lanes, and in L1.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "sim/arch/data_format.hpp"
#include "sim/arch/units.hpp"
#include "sim/numerics/tile_math.hpp"

namespace tensim::tensix {

inline constexpr uint32_t kRowLanes = 16;
inline constexpr uint32_t kFaceLanes = 256;

// However short the faces are, they lie 16 rows apart in a register.
struct Faces {
    uint32_t count = 4;
    uint32_t rows = p150::kFaceSide;
    bool operator==(const Faces&) const = default;
};

constexpr Faces faces_of(TileShape shape) {
    return {(shape.height > p150::kFaceSide ? 2U : 1U) * (shape.width > p150::kFaceSide ? 2U : 1U),
            std::min(shape.height, p150::kFaceSide)};
}

enum class Arrangement : uint8_t { Same, SwapFaces, WithinFaces, Transpose, Row, Column, MiddleColumn, Scalar };

// The lane whose value an arrangement brings to `lane`. The last four spread one row, column or value.
constexpr uint32_t source_lane(Arrangement arrangement, uint32_t lane) {
    const uint32_t swapped_face = (lane & 0x100) << 1 | (lane & 0x200) >> 1;
    const uint32_t swapped_place = (lane & 0x0F) << 4 | (lane & 0xF0) >> 4;
    switch (arrangement) {
        case Arrangement::Same: return lane;
        case Arrangement::SwapFaces: return swapped_face | (lane & 0xFF);
        case Arrangement::WithinFaces: return (lane & 0x300) | swapped_place;
        case Arrangement::Transpose: return swapped_face | swapped_place;
        case Arrangement::Row: return lane & 0x10F;
        case Arrangement::Column: return lane & 0x2F0;
        case Arrangement::MiddleColumn: return (lane & 0x2F0) | 0x100;
        default: return 0;
    }
}

void rearrange(Arrangement arrangement, numerics::Tile& tile);

// The part of a register that an operation covers, and its strides in L1, which count values.
struct Layout {
    uint32_t down = 2;    // Faces 2 and 3 lie below 0 and 1.
    uint32_t across = 2;  // Faces 1 and 3 lie beside 0 and 2.
    uint32_t rows = p150::kFaceSide;
    uint32_t columns = kRowLanes;
    uint32_t row_stride = kRowLanes;
    uint32_t across_stride = kFaceLanes;
    uint32_t down_stride = 2 * kFaceLanes;
    uint32_t first_lane = 0;
    bool operator==(const Layout&) const = default;

    [[nodiscard]] constexpr uint32_t values() const { return down * across * rows * columns; }

    // Calls `visit(first lane, first value)` for each row.
    template <typename Visit>
    constexpr void for_each_row(Visit visit) const {
        for (uint32_t i = 0; i < down; ++i) {
            for (uint32_t j = 0; j < across; ++j) {
                for (uint32_t row = 0; row < rows; ++row) {
                    visit(first_lane + (2 * i + j) * kFaceLanes + row * kRowLanes,
                          i * down_stride + j * across_stride + row * row_stride);
                }
            }
        }
    }
};

// One face after another, each of `stored_rows` rows.
constexpr Layout tiled(Faces faces, uint32_t stored_rows) {
    return {.down = faces.count > 2 ? 2U : 1U,
            .across = faces.count > 1 ? 2U : 1U,
            .rows = faces.rows,
            .across_stride = stored_rows * kRowLanes,
            .down_stride = 2 * stored_rows * kRowLanes};
}

// A piece of a row-major band, whose rows have `width` values.
constexpr Layout row_major(Faces faces, uint32_t width) {
    Layout layout = tiled(faces, faces.rows);
    layout.row_stride = width;
    layout.across_stride = kRowLanes;
    layout.down_stride = faces.rows * width;
    return layout;
}

// Which value in L1 a lane is paired with, if any.
std::optional<uint32_t> value_of(const Layout& layout, uint32_t lane);

// A tile in L1. A block float has an exponent for every 16 values, and its codes start after `exponent_bytes`.
struct Stored {
    L1Addr address;
    DataFormat format = DataFormat::Bfloat16;
    Layout layout{};
    uint32_t exponent_bytes = 0;

    [[nodiscard]] constexpr uint32_t value_bits() const { return facts_of(format).value_bits; }

    // These count bytes from `address`.
    [[nodiscard]] constexpr uint32_t offset_of(uint32_t value) const {
        return exponent_bytes + value * value_bits() / 8;
    }
    [[nodiscard]] static constexpr uint32_t exponent_offset_of(uint32_t value) { return value / kRowLanes; }
    [[nodiscard]] constexpr uint64_t extent() const {
        const uint64_t end = uint64_t{layout.down - 1} * layout.down_stride +
                             uint64_t{layout.across - 1} * layout.across_stride +
                             uint64_t{layout.rows - 1} * layout.row_stride + layout.columns;
        return exponent_bytes + end * value_bits() / 8;
    }

    [[nodiscard]] constexpr uint32_t bytes_moved() const { return offset_of(layout.values()); }
};

// The values of a tile as they are stored, but in the order of their lanes, so that one loop can convert them.
struct Image {
    alignas(64) std::array<uint8_t, sizeof(numerics::Tile)> values;
    std::array<uint8_t, numerics::kTileValues / kRowLanes> exponents;
};

// `bytes` starts at the tile's address. Lanes that the layout leaves out are gathered as zero.
void gather(const Stored& stored, const uint8_t* bytes, Image& image);
void scatter(const Stored& stored, const Image& image, uint8_t* bytes);

}  // namespace tensim::tensix
