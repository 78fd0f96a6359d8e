// The parts of an elementwise operation that other calls are made of too.
#pragma once

#include "sim/machine/compute/fpu_operands.hpp"

namespace tensim::calls {

// A form holds a kernel's `EltwiseBinaryType`, `BroadcastType`, `EltwiseBinaryReuseDestType` and `MathFidelity`.
struct Elementwise {
    explicit Elementwise(uint32_t form);

    tensix::BinaryOp op;
    tensix::Broadcast broadcast;
    std::optional<tensix::Source> from_dest;
    uint8_t phases;
};

void program_unpacker(const CallContext& context, const Elementwise& form);
void program_math(const CallContext& context, const Elementwise& form, uint32_t cb, bool accumulate);

// Arguments: the two CBs, their tiles, the slot, the form, and the row that a row broadcast takes.
void unpack_elementwise(CallContext& context);
void compute_elementwise(CallContext& context);

// The operation on the filled sources.
tensix::FpuBinary elementwise_op(const CallContext& context, const Elementwise& form, const tensix::FpuSetup& setup,
                                 uint32_t slot);

}  // namespace tensim::calls
