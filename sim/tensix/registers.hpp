// The data in a compute engine: SrcA, SrcB, DEST, and the vector unit's lasting registers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/arch/p150.hpp"
#include "sim/sfpu/program.hpp"
#include "sim/tensix/tile_store.hpp"

namespace tensim::tensix {

using numerics::BinaryOp;
using numerics::DestWidth;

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
    [[nodiscard]] const Tile& tile(DestSlot slot) const { return tiles_.tile(slot.index); }
    [[nodiscard]] const HalfTile* halves(DestSlot slot) const { return tiles_.halves(slot.index); }

    // The caller must set every lane.
    Tile& overwrite(DestSlot slot) {
        written_rows_[slot.index] = ~uint64_t{0};
        return tiles_.overwrite(slot.index);
    }

    HalfTile& overwrite_halves(DestSlot slot) {
        written_rows_[slot.index] = ~uint64_t{0};
        return tiles_.overwrite_halves(slot.index);
    }

    Tile& modify(DestSlot slot) { return modify_rows(slot, 0, kRows); }

    // Rows are counted through all four faces. Only a maximum can tell an unwritten row from zeros.
    Tile& modify_rows(DestSlot slot, size_t first, size_t count) {
        written_rows_[slot.index] |= ~uint64_t{0} >> (kRows - count) << first;
        return tiles_.modify(slot.index);
    }

    void clear_row(DestSlot slot, size_t row) {
        std::fill_n(&tiles_.modify(slot.index).lanes[row * p150::kFaceSide], p150::kFaceSide, 0);
        written_rows_[slot.index] &= ~(uint64_t{1} << row);
        if (!written(slot)) {
            tiles_.clear(slot.index, 1);
        }
    }

    void clear(const ClearDest& op) {
        std::fill_n(&written_rows_[op.first.index], op.count, 0);
        tiles_.clear(op.first.index, op.count);
    }

private:
    static constexpr size_t kRows = 64;

    std::array<uint64_t, p150::kDestTiles> written_rows_{};
    TileStore<p150::kDestTiles> tiles_;
};

class Sources {
public:
    [[nodiscard]] const Tile& tile(Source which) const { return tiles_.tile(static_cast<size_t>(which)); }
    [[nodiscard]] const HalfTile* halves(Source which) const { return tiles_.halves(static_cast<size_t>(which)); }
    Tile& modify(Source which) { return tiles_.modify(static_cast<size_t>(which)); }

    // The caller must set every lane.
    Tile& overwrite(Source which) { return tiles_.overwrite(static_cast<size_t>(which)); }
    HalfTile& overwrite_halves(Source which) { return tiles_.overwrite_halves(static_cast<size_t>(which)); }

private:
    TileStore<2> tiles_;
};

struct Registers {
    [[nodiscard]] const Tile& src_a() const { return sources.tile(Source::A); }
    [[nodiscard]] const Tile& src_b() const { return sources.tile(Source::B); }

    Sources sources;
    Dest dest;
    std::array<std::array<uint32_t, numerics::kSfpuLanes>, sfpu::kKeptRegisters> kept{};
    uint64_t random_steps_due = 0;  // They are taken only when a routine draws a number.
};

}  // namespace tensim::tensix
