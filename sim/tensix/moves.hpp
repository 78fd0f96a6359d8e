// From one register into another.
#pragma once

#include "sim/memory/l1.hpp"
#include "sim/tensix/layout.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

enum class MoveKind : uint8_t {
    Plain,    // MOVA2D or MOVB2D: the 16 or 19 bits that fit.
    Sum,      // ELWADD with zero, which treats special values as any sum does.
    Integer,  // ELWADD with zero, of 8-bit integers.
    LowHalf,  // A uint16 goes into the low half of a 32-bit lane.
    Whole,    // All 32 bits.
};

// Into the first `faces` faces of a slot. A lane comes from `source_lane(arrangement, lane)`.
struct Move {
    DestSlot dest;
    DestWidth width;
    bool keep_denormals;
    MoveKind kind = MoveKind::Plain;
    std::optional<Source> source = Source::A;  // Empty if the slot itself is rearranged.
    Arrangement arrangement = Arrangement::Same;
    uint32_t faces = 4;
};

// What a lane becomes that held `old`.
uint32_t moved_lane(const Move& op, uint32_t value, uint32_t old);

// MOVD2A or MOVD2B. The source register keeps 19 bits if it is set up for float32 with 32-bit DEST, and otherwise 16.
struct MoveToSource {
    DestSlot from;
    Source source;
    bool tf32;
    uint32_t first_lane = 0;  // Of the slot. The source is filled up with zeros.
};

constexpr uint32_t moved_lane(const MoveToSource& op, uint32_t value) {
    return value & (op.tf32 ? numerics::kTf32Mask : numerics::kBf16Mask);
}

void run(const Move& op, Registers& registers, L1& l1);
void run(const MoveToSource& op, Registers& registers, L1& l1);
Cycles duration(const Move& op);
Cycles duration(const MoveToSource& op);

}  // namespace tensim::tensix
