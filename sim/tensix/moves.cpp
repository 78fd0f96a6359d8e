#include "sim/tensix/moves.hpp"

#include "sim/arch/timing/compute.hpp"
#include "sim/numerics/dest_formats.hpp"
#include "sim/numerics/fpu.hpp"
#include "sim/numerics/packing.hpp"

namespace tensim::tensix {
namespace {

using numerics::kTileValues;

void move_whole_tile(const Move& op, const Tile& from, Tile& dest) {
    const bool narrow = op.width == DestWidth::Bits16;
    if (op.kind == MoveKind::Whole) {
        dest = from;
    } else if (op.kind == (narrow ? MoveKind::Plain : MoveKind::Sum)) {
        numerics::fpu_move_tile(from, op.width, op.keep_denormals, dest);
    } else if (op.kind == MoveKind::Sum) {
        static constexpr Tile kZero{};
        numerics::fpu_binary_tile({BinaryOp::Add, op.width}, from, kZero, dest);
    } else {
        for (size_t lane = 0; lane < kTileValues; ++lane) {
            dest.lanes[lane] = moved_lane(op, from.lanes[lane], dest.lanes[lane]);
        }
    }
}

}  // namespace

uint32_t moved_lane(const Move& op, uint32_t value, uint32_t old) {
    const uint32_t read = op.keep_denormals ? value : numerics::flush_to_positive_zero(value);
    switch (op.kind) {
        case MoveKind::Plain: return read & (op.width == DestWidth::Bits16 ? numerics::kBf16Mask : numerics::kTf32Mask);
        case MoveKind::Sum: return numerics::fpu_add(value, 0, 0, op.width);
        case MoveKind::Integer: return numerics::integer_in_source(value);
        case MoveKind::LowHalf: return (old & numerics::kBf16Mask) | numerics::uint16_from_lane(read);
        default: return value;
    }
}

void run(const Move& op, Registers& registers, L1& /*l1*/) {
    const uint32_t lanes = op.faces * kFaceLanes;
    const bool whole = op.arrangement == Arrangement::Same && lanes == kTileValues;
    const HalfTile* halves = op.source ? registers.sources.halves(*op.source) : nullptr;
    if (halves != nullptr && whole && op.kind == MoveKind::Plain) {
        numerics::fpu_move_tile(*halves, op.keep_denormals, registers.dest.overwrite_halves(op.dest));
        return;
    }
    const Tile& from = op.source ? registers.sources.tile(*op.source) : registers.dest.tile(op.dest);
    if (whole && op.kind != MoveKind::LowHalf) {
        move_whole_tile(op, from, registers.dest.overwrite(op.dest));
        return;
    }
    Tile arranged = from;
    rearrange(op.arrangement, arranged);
    Tile moved = registers.dest.tile(op.dest);
    move_whole_tile(op, arranged, moved);
    std::copy_n(moved.lanes.begin(), lanes, registers.dest.modify_rows(op.dest, 0, lanes / kRowLanes).lanes.begin());
}

void run(const MoveToSource& op, Registers& registers, L1& /*l1*/) {
    const auto& from = registers.dest.tile(op.from).lanes;
    auto& to = registers.sources.overwrite(op.source).lanes;
    std::fill(std::transform(from.begin() + op.first_lane, from.end(), to.begin(),
                             [op](uint32_t value) { return moved_lane(op, value); }),
              to.end(), 0);
}

// Within DEST a tile goes out to a source register and back, for each 16 bits.
Cycles duration(const Move& op) {
    constexpr uint32_t kInstructionsForFace = 3;
    if (op.source) {
        return timing::kFpuInstruction.cycles * kInstructionsForFace * op.faces;
    }
    return timing::kTransposeFace.cycles * op.faces * (op.width == DestWidth::Bits16 ? 1 : 2);
}

Cycles duration(const MoveToSource& op) {
    return timing::kReuseFace.cycles * (op.first_lane < kTileValues ? kTileValues / kFaceLanes : 0);
}

}  // namespace tensim::tensix
