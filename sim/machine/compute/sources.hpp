// The passage of operands through SrcA and SrcB, from the unpack thread to the math thread.
#pragma once

#include <initializer_list>

#include "sim/machine/compute/operands.hpp"

namespace tensim::calls {

struct UnpackStep {
    tensix::Unpack op;
    CbOperand operand;
};

UnpackStep unpack_step(const CallContext& context, tensix::Source source, uint32_t cb, uint32_t tile);

// These block until the source registers are free, and full. The two unpackers work side by side.
void unpack(const CallContext& context, std::initializer_list<UnpackStep> steps);
void math_from_sources(const CallContext& context, const tensix::TileOp& op, uint32_t slot);

}  // namespace tensim::calls
