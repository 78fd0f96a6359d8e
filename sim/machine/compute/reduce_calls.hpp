// The parts of a reduction that other calls are made of too.
#pragma once

#include "sim/machine/compute/fpu_operands.hpp"

namespace tensim::calls {

// A form holds a kernel's `PoolType`, `ReduceDim` and `MathFidelity`. An average is a sum with another scaler.
struct Reduction {
    enum class Dim : uint8_t { Row, Column, Scalar };

    explicit Reduction(uint32_t form);

    // A row sum is a matmul by the scaler, which is then the operand in SrcA.
    [[nodiscard]] bool sums_rows() const { return !max && dim == Dim::Row; }

    bool max;
    Dim dim;
    uint8_t phases;
};

void program_reduction(const CallContext& context, const Reduction& reduction, tensix::FaceGrid faces);

// The packer writes zeros for all but the results.
void mask_outside(const CallContext& context, Reduction::Dim dim, uint32_t output_cb);
void clear_mask(CallContext& context);

// A face of SrcA, weighted by the first row of a face of SrcB, is summed into a row of DEST.
tensix::FpuProduct column_sums(const CallContext& context, uint32_t slot, uint8_t phases, numerics::FaceProduct faces);

// The row of DEST that holds a tile's column results becomes the column of SrcA from which its one result is made.
tensix::TurnRow turn_into_source(const tensix::Engine& engine, uint32_t slot, uint8_t row);

}  // namespace tensim::calls
