// Running a program of lane primitives over DEST.
#pragma once

#include <memory>

#include "sim/memory/l1.hpp"
#include "sim/sfpu/program.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

struct VectorOp {
    std::shared_ptr<const sfpu::Program> program;
    DestSlot base;  // What the program calls slot 0.
    DestWidth width;

    // The slot that holds an element of the program's. Past the end of DEST it wraps round, as on the card.
    [[nodiscard]] DestSlot slot_of(uint32_t element) const {
        const uint32_t slots = p150::kDestTiles / (width == DestWidth::Bits32 ? 2 : 1);
        return {static_cast<uint32_t>(base.index + element / numerics::kTileValues) & (slots - 1)};
    }
};

void run(const VectorOp& op, Registers& registers, L1& l1);
Cycles duration(const VectorOp& op);

}  // namespace tensim::tensix
