// Running a program of lane primitives a step at a time, for those that watch its values.
#pragma once

#include <functional>

#include "sim/tensix/vector_unit.hpp"

namespace tensim::tensix {

// Calls `visit(step, lanes)` after each step. The lanes of that step and its operands then lie at their `home`.
void trace(const VectorOp& op, Registers& registers,
           const std::function<void(const sfpu::Step&, const uint32_t*)>& visit);

}  // namespace tensim::tensix
