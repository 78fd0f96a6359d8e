// What the compute engine does to data. An operation is a complete record: it can be run later, or not at all.
#pragma once

#include <variant>

#include "sim/tensix/matrix_unit.hpp"
#include "sim/tensix/moves.hpp"
#include "sim/tensix/packer.hpp"
#include "sim/tensix/unpacker.hpp"
#include "sim/tensix/vector_unit.hpp"

namespace tensim::tensix {

using TileOp =
    std::variant<Unpack, Move, MoveToSource, FpuBinary, FpuProduct, FpuMax, TurnRow, VectorOp, Pack, ClearDest>;

inline void run(const ClearDest& op, Registers& registers, L1& /*l1*/) { registers.dest.clear(op); }
inline Cycles duration(const ClearDest& /*op*/) { return {0}; }

// The operation's range of L1 must exist.
inline void execute(const TileOp& op, Registers& registers, L1& l1) {
    std::visit([&](const auto& record) { run(record, registers, l1); }, op);
}

// How long an operation keeps its unit busy.
inline Cycles duration_of(const TileOp& op) {
    return std::visit([](const auto& record) { return duration(record); }, op);
}

}  // namespace tensim::tensix
