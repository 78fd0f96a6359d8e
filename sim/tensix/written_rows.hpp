// Which rows of DEST hold values. It follows from the operations alone, so it is known before, or without, their data.
#pragma once

#include "sim/tensix/tile_op.hpp"

namespace tensim::tensix {

class WrittenRows {
public:
    void note(const TileOp& op);

    [[nodiscard]] bool has(DestSlot slot) const { return rows_[slot.index] != 0; }
    [[nodiscard]] bool has(DestSlot slot, size_t row) const { return (rows_[slot.index] >> row & 1) != 0; }

private:
    std::array<uint64_t, p150::kDestTiles> rows_{};
};

}  // namespace tensim::tensix
