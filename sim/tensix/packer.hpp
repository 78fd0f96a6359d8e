// From DEST into L1.
#pragma once

#include "sim/memory/l1.hpp"
#include "sim/numerics/packing.hpp"
#include "sim/tensix/layout.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

// The lanes that the edge mask lets through. The others are packed as zero.
struct KeptLanes {
    uint64_t rows = ~uint64_t{0};
    uint16_t columns = 0xFFFF;
    bool operator==(const KeptLanes&) const = default;

    [[nodiscard]] constexpr bool has(uint32_t lane) const {
        return (rows >> lane / kRowLanes & columns >> lane % kRowLanes & 1) != 0;
    }
};

// A lane goes to `value_of(to.layout, lane)`.
struct Pack {
    DestSlot source;
    Stored to;
    numerics::PackStage stage{};
    KeptLanes kept{};
    bool accumulate = false;  // Only float32 and bfloat16 can be added to what L1 holds.
};

// A lane after the edge mask, the first rounding and ReLU.
constexpr uint32_t staged_lane(const Pack& op, const Tile& dest, uint32_t lane) {
    return op.kept.has(lane) ? numerics::pack_stage(dest.lanes[lane], op.stage) : 0;
}

// The exponent that a lane's row shares, in a block float.
uint8_t packed_exponent(const Pack& op, const Tile& dest, uint32_t lane);

// The bits that are stored for a lane, where `old` were before.
uint32_t packed_lane(const Pack& op, const Tile& dest, uint32_t lane, uint32_t old);

void run(const Pack& op, Registers& registers, L1& l1);
Cycles duration(const Pack& op);

}  // namespace tensim::tensix
