// The FPU's arithmetic on SrcA and SrcB. The faces of a small tile lie 16 rows apart, as those of a whole one do.
#pragma once

#include <optional>

#include "sim/arch/data_format.hpp"
#include "sim/memory/l1.hpp"
#include "sim/numerics/dot.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

struct FaceGrid {
    FaceGrid() = default;
    explicit FaceGrid(TileShape shape);

    [[nodiscard]] uint32_t count() const { return uint32_t{down} * across; }
    bool operator==(const FaceGrid&) const = default;

    uint8_t rows = 16;  // Of each face.
    uint8_t down = 2;
    uint8_t across = 2;
};

// The values are those of a kernel's `BroadcastType`.
enum class Broadcast : uint8_t { None, Column, Row, Scalar };

enum class FpuInput : uint8_t { Floats, FloatsKeepingDenormals, Integers };

// ELWADD, ELWSUB or ELWMUL. A lane of DEST takes the same lane of SrcA.
struct FpuBinary {
    numerics::FpuMode mode;
    DestSlot dest;
    FaceGrid faces{};
    Broadcast broadcast = Broadcast::None;
    uint8_t b_row = 0;  // The row of SrcB's tile that is broadcast. For a column, see short_column.hpp.
    FpuInput input = FpuInput::Floats;
};

// The lane of SrcB that a lane of DEST takes, or nothing if the operation leaves that lane alone.
std::optional<size_t> b_lane_of(const FpuBinary& op, size_t lane);

// With a lower `mode.phases` this is the value after an earlier phase.
uint32_t result_of(const FpuBinary& op, uint32_t a, uint32_t b, uint32_t dest);

// MVMUL or GAPOOL: matmul and sums. `fpu_product_by_lane` shows what each lane takes.
struct FpuProduct {
    numerics::ProductMode mode;
    DestSlot dest;
    uint8_t throttle = 0;
};

// GMPOOL: a row of DEST takes the greater of itself and each column of a face of SrcA. The next 3 rows become zero.
struct FpuMax {
    static constexpr size_t kRowsWritten = 4;
    DestSlot dest;
    DestWidth width;
    uint8_t a_face;
    uint8_t a_rows;
    uint8_t dest_row;
};

// A row of DEST passes through SrcB, which cuts it to `kept_bits`, and becomes the first column of a face.
// In the rest of that face the card has stale values, which the packer masks. The model knows those of the first row,
// and makes the others zero.
struct TurnRow {
    enum class Into : uint8_t {
        SourceA,       // Face 0. The row of DEST is cleared.
        Dest,          // The face that the row starts.
        DestAndAdded,  // The same, but through the adder, and the row stays.
    };
    DestSlot dest;
    DestWidth width;
    uint8_t row;
    Into into;
    uint32_t kept_bits;
};

uint32_t result_of(const TurnRow& op, uint32_t value);

void run(const FpuBinary& op, Registers& registers, L1& l1);
void run(const FpuProduct& op, Registers& registers, L1& l1);
void run(const FpuMax& op, Registers& registers, L1& l1);
void run(const TurnRow& op, Registers& registers, L1& l1);

Cycles duration(const FpuBinary& op);
Cycles duration(const FpuProduct& op);
Cycles duration(const FpuMax& op);
Cycles duration(const TurnRow& op);

}  // namespace tensim::tensix
