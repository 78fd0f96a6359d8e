// The data in a compute engine: SrcA, SrcB, DEST, and the vector unit's lasting registers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/arch/p150.hpp"
#include "sim/numerics/tile_math.hpp"
#include "sim/sfpu/program.hpp"

namespace tensim::tensix {

using numerics::BinaryOp;
using numerics::DestWidth;
using numerics::Tile;

enum class Source : uint8_t { A, B };

// A tile of DEST, counted from its start and not from the half in use.
struct DestSlot {
    uint32_t index = 0;
};

struct ClearDest {
    DestSlot first;
    uint32_t count;
};

// A value of 16 bits lies in the high half of its lane, as sim/numerics/dest_formats.hpp describes.
class Dest {
public:
    [[nodiscard]] bool written(DestSlot slot) const { return written_rows_[slot.index] != 0; }
    [[nodiscard]] bool row_written(DestSlot slot, size_t row) const {
        return (written_rows_[slot.index] >> row & 1) != 0;
    }
    [[nodiscard]] const Tile& tile(DestSlot slot) const { return written(slot) ? tiles_[slot.index] : kZeroTile; }

    // The caller must set every lane.
    Tile& overwrite(DestSlot slot) {
        written_rows_[slot.index] = ~uint64_t{0};
        return tiles_[slot.index];
    }

    Tile& modify(DestSlot slot) { return modify_rows(slot, 0, kRows); }

    // Rows are counted through all four faces. Only a maximum can tell an unwritten row from zeros.
    Tile& modify_rows(DestSlot slot, size_t first, size_t count) {
        if (!written(slot)) {
            tiles_[slot.index] = kZeroTile;
        }
        written_rows_[slot.index] |= ~uint64_t{0} >> (kRows - count) << first;
        return tiles_[slot.index];
    }

    void clear_row(DestSlot slot, size_t row) {
        std::fill_n(&tiles_[slot.index].lanes[row * p150::kFaceSide], p150::kFaceSide, 0);
        written_rows_[slot.index] &= ~(uint64_t{1} << row);
    }

    // Clearing only drops a flag. A slot without one reads as zero.
    void clear(const ClearDest& op) { std::fill_n(&written_rows_[op.first.index], op.count, 0); }

private:
    static constexpr size_t kRows = 64;
    static constexpr Tile kZeroTile{};

    std::array<Tile, p150::kDestTiles> tiles_;
    std::array<uint64_t, p150::kDestTiles> written_rows_{};
};

struct Registers {
    Tile& source(Source which) { return which == Source::A ? src_a : src_b; }

    Tile src_a;
    Tile src_b;
    Dest dest;
    std::array<std::array<uint32_t, numerics::kSfpuLanes>, sfpu::kKeptRegisters> kept{};
    uint64_t random_steps_due = 0;  // They are taken only when a routine draws a number.
};

}  // namespace tensim::tensix
