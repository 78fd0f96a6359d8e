#include "sim/tensix/written_rows.hpp"

#include <bit>
#include <span>

namespace tensim::tensix {
namespace {

constexpr size_t kRows = numerics::kTileValues / kRowLanes;

struct Marker {
    void mark(DestSlot slot, size_t first, size_t count) const {
        rows[slot.index] |= ~uint64_t{0} >> (kRows - count) << first;
    }

    void operator()(const Unpack& /*op*/) const {}
    void operator()(const MoveToSource& /*op*/) const {}
    void operator()(const Pack& /*op*/) const {}
    void operator()(const Move& op) const { mark(op.dest, 0, op.faces * p150::kFaceSide); }
    void operator()(const FpuMax& op) const { mark(op.dest, op.dest_row, FpuMax::kRowsWritten); }
    void operator()(const ClearDest& op) const { std::fill_n(&rows[op.first.index], op.count, 0); }

    void operator()(const FpuBinary& op) const {
        for (size_t face = 0; face < op.faces.count(); ++face) {
            mark(op.dest, face * p150::kFaceSide, op.faces.rows);
        }
    }

    void operator()(const FpuProduct& op) const {
        for (const numerics::FaceProduct& product : std::span(op.mode.products).first(op.mode.count)) {
            mark(op.dest, product.dest_row, op.mode.rows);
        }
    }

    void operator()(const TurnRow& op) const {
        if (op.into == TurnRow::Into::SourceA) {
            rows[op.dest.index] &= ~(uint64_t{1} << op.row);
        } else {
            mark(op.dest, op.row, p150::kFaceSide);
        }
    }

    void operator()(const VectorOp& op) const {
        for (uint32_t rest = op.program->stored_slots; rest != 0; rest &= rest - 1) {
            mark(op.slot_of(static_cast<uint32_t>(std::countr_zero(rest)) * uint32_t{numerics::kTileValues}), 0, kRows);
        }
    }

    std::array<uint64_t, p150::kDestTiles>& rows;
};

}  // namespace

void WrittenRows::note(const TileOp& op) { std::visit(Marker{rows_}, op); }

}  // namespace tensim::tensix
