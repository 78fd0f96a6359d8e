#include "sim/tensix/layout.hpp"

#include <cstring>

namespace tensim::tensix {
namespace {

using numerics::kTileValues;
using numerics::Tile;

// The usual sizes are constants here, so that a row is a few vector moves.
void copy_row(uint8_t* to, const uint8_t* from, uint32_t bytes) {
    if (bytes == 32) {
        std::memcpy(to, from, 32);
    } else if (bytes == 64) {
        std::memcpy(to, from, 64);
    } else {
        std::memcpy(to, from, bytes);
    }
}

template <Arrangement kArrangement>
void rearrange_as(Tile& tile) {
    const Tile old = tile;
    for (uint32_t row = 0; row < kTileValues; row += kRowLanes) {
        const uint32_t* from = &old.lanes[source_lane(kArrangement, row)];
        for (uint32_t column = 0; column < kRowLanes; ++column) {
            tile.lanes[row + column] = from[source_lane(kArrangement, column) % kFaceLanes];
        }
    }
}

}  // namespace

void rearrange(Arrangement arrangement, Tile& tile) {
    switch (arrangement) {
        case Arrangement::Same: break;
        case Arrangement::SwapFaces: rearrange_as<Arrangement::SwapFaces>(tile); break;
        case Arrangement::WithinFaces: rearrange_as<Arrangement::WithinFaces>(tile); break;
        case Arrangement::Transpose: rearrange_as<Arrangement::Transpose>(tile); break;
        case Arrangement::Row: rearrange_as<Arrangement::Row>(tile); break;
        case Arrangement::Column: rearrange_as<Arrangement::Column>(tile); break;
        case Arrangement::MiddleColumn: rearrange_as<Arrangement::MiddleColumn>(tile); break;
        case Arrangement::Scalar: rearrange_as<Arrangement::Scalar>(tile); break;
    }
}

std::optional<uint32_t> value_of(const Layout& layout, uint32_t lane) {
    std::optional<uint32_t> found;
    layout.for_each_row([&](uint32_t first_lane, uint32_t first_value) {
        if (lane - first_lane < layout.columns) {
            found = first_value + lane - first_lane;
        }
    });
    return found;
}

void gather(const Stored& stored, const uint8_t* bytes, Image& image) {
    const uint32_t bits = stored.value_bits();
    const uint32_t row_bytes = stored.layout.columns * bits / 8;
    const uint8_t* values = bytes + stored.exponent_bytes;
    if (stored.layout.values() != kTileValues) {
        image = {};
    }
    stored.layout.for_each_row([&image, values, bits, row_bytes](uint32_t lane, uint32_t value) {
        copy_row(&image.values[lane * bits / 8], values + value * bits / 8, row_bytes);
    });
    if (stored.exponent_bytes != 0) {
        stored.layout.for_each_row([&](uint32_t lane, uint32_t value) {
            image.exponents[lane / kRowLanes] = bytes[Stored::exponent_offset_of(value)];
        });
    }
}

// Exponents come last, since those that outgrow their section overwrite the first codes. Zeros fill their last 16
// bytes.
void scatter(const Stored& stored, const Image& image, uint8_t* bytes) {
    const uint32_t bits = stored.value_bits();
    const uint32_t row_bytes = stored.layout.columns * bits / 8;
    uint8_t* values = bytes + stored.exponent_bytes;
    stored.layout.for_each_row([&image, values, bits, row_bytes](uint32_t lane, uint32_t value) {
        copy_row(values + value * bits / 8, &image.values[lane * bits / 8], row_bytes);
    });
    if (stored.exponent_bytes != 0) {
        std::fill_n(bytes, round_up(stored.layout.values() / kRowLanes, p150::kL1Alignment), 0);
        stored.layout.for_each_row([&](uint32_t lane, uint32_t value) {
            bytes[Stored::exponent_offset_of(value)] = image.exponents[lane / kRowLanes];
        });
    }
}

}  // namespace tensim::tensix
