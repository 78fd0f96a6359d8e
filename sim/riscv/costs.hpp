// What can be known of each instruction's time before it runs.
#pragma once

#include <span>

#include "sim/riscv/instruction.hpp"

namespace tensim::riscv {

// Fills in the costs, and the first guess of the branch predictor.
void price(std::span<Instruction> text);

}  // namespace tensim::riscv
