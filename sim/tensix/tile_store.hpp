// The tiles of a register file. One that came as halves stays so until someone asks for its whole lanes.
#pragma once

#include <array>
#include <cstdint>

#include "sim/numerics/half_tile.hpp"

namespace tensim::tensix {

using numerics::HalfTile;
using numerics::Tile;

// A tile that has neither form is zero, and takes no host memory. Reading may convert, so it is for one thread at a
// time.
template <size_t kCount>
class TileStore {
public:
    TileStore() {}  // NOLINT(*-member-init, *-use-equals-default): the masks say what has been written.
    TileStore(const TileStore& other) { *this = other; }  // NOLINT(*-member-init)
    ~TileStore() = default;

    TileStore& operator=(const TileStore& other) {
        for (size_t index = 0; this != &other && index < kCount; ++index) {
            if (has(other.has_lanes_, index)) {
                tiles_[index].tile = other.tiles_[index].tile;
            }
            if (has(other.has_halves_, index)) {
                halves_[index] = other.halves_[index];
            }
        }
        has_lanes_ = other.has_lanes_;
        has_halves_ = other.has_halves_;
        return *this;
    }

    [[nodiscard]] const Tile& tile(size_t index) const {
        Tile& tile = tiles_[index].tile;
        if (!has(has_lanes_, index)) {
            has(has_halves_, index) ? numerics::widen(halves_[index], tile.lanes.data()) : tile.lanes.fill(0);
            has_lanes_ |= 1U << index;
        }
        return tile;
    }

    // Null unless it was last written so.
    [[nodiscard]] const HalfTile* halves(size_t index) const {
        return has(has_halves_, index) ? &halves_[index] : nullptr;
    }

    Tile& modify(size_t index) {
        static_cast<void>(tile(index));
        return overwrite(index);
    }

    // The caller must set every lane. What `halves` or `tile` gave before stays as it is until then.
    Tile& overwrite(size_t index) {
        has_lanes_ |= 1U << index;
        has_halves_ &= ~(1U << index);
        return tiles_[index].tile;
    }

    HalfTile& overwrite_halves(size_t index) {
        has_halves_ |= 1U << index;
        has_lanes_ &= ~(1U << index);
        return halves_[index];
    }

    void clear(size_t first, size_t count) {
        const uint32_t kept = ~(((1U << count) - 1) << first);
        has_lanes_ &= kept;
        has_halves_ &= kept;
    }

private:
    union Unwritten {
        Unwritten() {}  // NOLINT(*-member-init, *-use-equals-default)
        Tile tile;
    };

    static bool has(uint32_t mask, size_t index) { return (mask >> index & 1) != 0; }

    mutable uint32_t has_lanes_ = 0;
    uint32_t has_halves_ = 0;
    std::array<HalfTile, kCount> halves_;
    mutable std::array<Unwritten, kCount> tiles_;
};

}  // namespace tensim::tensix
