#include "sim/tensix/matrix_unit.hpp"

#include <span>

#include "sim/arch/timing/compute.hpp"
#include "sim/tensix/short_column.hpp"

namespace tensim::tensix {
namespace {

using numerics::kFaceSide;
using numerics::kFaceValues;

// One instruction covers 8 rows of a face.
uint32_t instructions_for(uint32_t rows) { return (rows + 7) / 8; }
Cycles time_of(uint32_t instructions) { return timing::kFpuInstruction.cycles * instructions; }

// Each pass adds to the same blocks of DEST, and cannot read one until the last pass's sum has arrived there.
Cycles time_of_passes(uint32_t passes, uint32_t blocks) {
    return std::max(time_of(blocks), timing::kFpuLatency.cycles) * (std::max(passes, 1U) - 1) + time_of(blocks);
}

uint32_t* row_in(Tile& tile, size_t row) { return &tile.lanes[row * kFaceSide]; }

// Where the values for a row of DEST start in SrcB.
size_t b_start_of(const FpuBinary& op, size_t face, size_t row) {
    const size_t column_of_faces = face % op.faces.across;
    switch (op.broadcast) {
        case Broadcast::Column:
            if (op.b_row != 0) {
                return (op.b_row - kShortRows + row % kShortRows) * kFaceSide;
            }
            return (face - column_of_faces) * kFaceValues + row * kFaceSide;
        case Broadcast::Row:
            return (op.b_row / kFaceSide * 2 + column_of_faces) * kFaceValues + op.b_row % kFaceSide * kFaceSide;
        case Broadcast::Scalar: return 0;
        default: return face * kFaceValues + row * kFaceSide;
    }
}

bool repeats_along_rows(const FpuBinary& op) {
    return op.broadcast == Broadcast::Column || op.broadcast == Broadcast::Scalar;
}

// While denormals are kept, a value of SrcB with an exponent of zero has its implicit bit. Even zero has.
uint32_t multiply_by_denormal(const numerics::FpuMode& mode, uint32_t a, uint32_t b, uint32_t dest) {
    constexpr uint32_t kLeastNormal = 0x0080'0000;
    for (unsigned phase = 0; phase < mode.phases; ++phase) {
        numerics::FpuTerm product = numerics::fpu_partial_product(a, b | kLeastNormal, phase);
        --product.exponent;
        dest = numerics::fpu_accumulate({product.exponent > 0 ? product : numerics::FpuTerm{}}, dest, mode.width);
    }
    return dest;
}

template <typename Visit>
void for_each_row(const FaceGrid& faces, Visit visit) {
    for (size_t face = 0; face < faces.count(); ++face) {
        for (size_t row = 0; row < faces.rows; ++row) {
            visit(face, row);
        }
    }
}

bool is_plain_sum(const FpuBinary& op, const Dest& dest) {
    return op.mode.op != BinaryOp::Multiply && op.mode.width == DestWidth::Bits16 && op.broadcast == Broadcast::None &&
           op.input == FpuInput::Floats && op.faces == FaceGrid{} && !(op.mode.accumulate && dest.written(op.dest));
}

void run_on(const FpuBinary& op, const Tile& a, const Tile& b, Dest& dest) {
    numerics::FpuMode mode = op.mode;
    mode.accumulate = mode.accumulate && dest.written(op.dest);
    if (op.faces == FaceGrid{} && op.input == FpuInput::Floats) {
        numerics::fpu_binary_tile(mode, a, b, mode.accumulate ? dest.modify(op.dest) : dest.overwrite(op.dest));
        return;
    }
    Tile results = dest.tile(op.dest);
    if (op.input == FpuInput::Floats) {
        numerics::fpu_binary_tile(mode, a, b, results);
    } else {
        for (size_t lane = 0; lane < numerics::kTileValues; ++lane) {
            results.lanes[lane] = result_of(op, a.lanes[lane], b.lanes[lane], results.lanes[lane]);
        }
    }
    for_each_row(op.faces, [&](size_t face, size_t row) {
        row += face * kFaceSide;
        std::copy_n(row_in(results, row), kFaceSide, row_in(dest.modify_rows(op.dest, row, 1), row));
    });
}

}  // namespace

FaceGrid::FaceGrid(TileShape shape)
    : rows(static_cast<uint8_t>(std::min<size_t>(shape.height, kFaceSide))),
      down(shape.height > kFaceSide ? 2 : 1),
      across(shape.width > kFaceSide ? 2 : 1) {}

std::optional<size_t> b_lane_of(const FpuBinary& op, size_t lane) {
    const size_t face = lane / kFaceValues;
    const size_t row = lane / kFaceSide % kFaceSide;
    if (face >= op.faces.count() || row >= op.faces.rows) {
        return std::nullopt;
    }
    return b_start_of(op, face, row) + (repeats_along_rows(op) ? 0 : lane % kFaceSide);
}

uint32_t result_of(const FpuBinary& op, uint32_t a, uint32_t b, uint32_t dest) {
    const numerics::FpuMode& mode = op.mode;
    dest = mode.accumulate ? dest : 0;
    b ^= mode.op == BinaryOp::Subtract ? numerics::kSignBit : 0;
    if (op.input != FpuInput::Integers) {
        const bool keep = op.input == FpuInput::FloatsKeepingDenormals;
        if (keep && mode.op == BinaryOp::Multiply && numerics::exponent_of(b) == 0) {
            return multiply_by_denormal(mode, a, b, dest);
        }
        return mode.op == BinaryOp::Multiply
                   ? numerics::fpu_multiply(a, b, dest, mode.width, mode.phases)
                   : numerics::fpu_accumulate({numerics::fpu_sum(a, b, keep)}, dest, mode.width);
    }
    if (mode.op != BinaryOp::Multiply) {
        return numerics::fpu_integer_accumulate(numerics::fpu_integer(a) + numerics::fpu_integer(b), dest);
    }
    for (unsigned phase = 0; phase < mode.phases; ++phase) {
        dest = numerics::fpu_integer_accumulate(numerics::fpu_integer_product(a, b, phase), dest);
    }
    return dest;
}

uint32_t result_of(const TurnRow& op, uint32_t value) {
    value = numerics::flush_to_positive_zero(value & op.kept_bits);
    return op.into == TurnRow::Into::DestAndAdded ? numerics::fpu_add(0, value, 0, op.width) : value;
}

void run(const FpuBinary& op, Registers& registers, L1& /*l1*/) {
    const HalfTile* a = registers.sources.halves(Source::A);
    const HalfTile* b = registers.sources.halves(Source::B);
    if (a != nullptr && b != nullptr && is_plain_sum(op, registers.dest)) {
        numerics::fpu_add_tile(*a, *b, op.mode.op == BinaryOp::Subtract, registers.dest.overwrite_halves(op.dest));
        return;
    }
    if (op.broadcast == Broadcast::None) {
        run_on(op, registers.src_a(), registers.src_b(), registers.dest);
        return;
    }
    Tile spread;
    for_each_row(op.faces, [&](size_t face, size_t row) {
        const uint32_t* from = &registers.src_b().lanes[b_start_of(op, face, row)];
        uint32_t* to = row_in(spread, face * kFaceSide + row);
        if (repeats_along_rows(op)) {
            std::fill_n(to, kFaceSide, *from);
        } else {
            std::copy_n(from, kFaceSide, to);
        }
    });
    run_on(op, registers.src_a(), spread, registers.dest);
}

void run(const FpuProduct& op, Registers& registers, L1& /*l1*/) {
    Tile* dest = nullptr;
    for (const numerics::FaceProduct& product : std::span(op.mode.products).first(op.mode.count)) {
        dest = &registers.dest.modify_rows(op.dest, product.dest_row, op.mode.rows);
    }
    const HalfTile* a = registers.sources.halves(Source::A);
    const HalfTile* b = registers.sources.halves(Source::B);
    if (dest != nullptr && a != nullptr && b != nullptr && !op.mode.integers) {
        numerics::fpu_product_tile(op.mode, *a, *b, *dest);
    } else if (dest != nullptr) {
        numerics::fpu_product_tile(op.mode, registers.src_a(), registers.src_b(), *dest);
    }
}

void run(const FpuMax& op, Registers& registers, L1& /*l1*/) {
    const bool fresh = !registers.dest.row_written(op.dest, op.dest_row);
    uint32_t* maxima = row_in(registers.dest.modify_rows(op.dest, op.dest_row, FpuMax::kRowsWritten), op.dest_row);
    if (fresh) {
        std::fill_n(maxima, kFaceSide, numerics::kLowestValue);
    }
    for (size_t row = 0; row < op.a_rows; ++row) {
        const uint32_t* values = &registers.src_a().lanes[(op.a_face * kFaceSide + row) * kFaceSide];
        for (size_t column = 0; column < kFaceSide; ++column) {
            maxima[column] = numerics::fpu_max(values[column], maxima[column], op.width);
        }
    }
    std::fill_n(maxima + kFaceSide, (FpuMax::kRowsWritten - 1) * kFaceSide, 0);
}

void run(const TurnRow& op, Registers& registers, L1& /*l1*/) {
    const numerics::Line values = numerics::row_of(registers.dest.tile(op.dest), op.row);
    uint32_t* face = nullptr;
    if (op.into == TurnRow::Into::SourceA) {
        face = registers.sources.modify(Source::A).lanes.data();
        registers.dest.clear_row(op.dest, op.row);
    } else {
        face = row_in(registers.dest.modify_rows(op.dest, op.row, kFaceSide), op.row);
    }
    std::fill_n(face, kFaceValues, 0);
    for (size_t i = 0; i < kFaceSide; ++i) {
        face[i * kFaceSide] = result_of(op, values[i]);
        if (op.into == TurnRow::Into::DestAndAdded) {
            face[i] = face[i * kFaceSide];
        } else if (op.into == TurnRow::Into::Dest && op.row != 0 && i != 0) {
            // The upper face's column is still in SrcB, and is turned back into a row.
            face[i] = registers.dest.tile(op.dest).lanes[i * kFaceSide];
        }
    }
}

// The library takes a face through all its phases, and then resets the counters.
Cycles duration(const FpuBinary& op) {
    return (time_of_passes(op.mode.phases, instructions_for(op.faces.rows)) + time_of(1)) * op.faces.count();
}

// A throttled matmul idles between its instructions. Several phases need one more instruction, to free the source.
Cycles duration(const FpuProduct& op) {
    constexpr std::array<uint32_t, 6> kIdleInEight{0, 3, 4, 8, 12, 16};
    const Cycles busy =
        time_of_passes(uint32_t{op.mode.depth} * op.mode.phases, instructions_for(op.mode.rows) * op.mode.count);
    return busy + busy * kIdleInEight.at(op.throttle) / 8 + time_of(op.mode.phases > 1 ? 1 : 0);
}

Cycles duration(const FpuMax& /*op*/) { return timing::kFpuLatency.cycles; }
Cycles duration(const TurnRow& /*op*/) { return timing::kTurnRow.cycles; }

}  // namespace tensim::tensix
