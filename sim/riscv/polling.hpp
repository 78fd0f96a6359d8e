// Finds the loads with which a kernel waits for a word of memory to change.
#pragma once

#include <span>

#include "sim/riscv/instruction.hpp"

namespace tensim::riscv {

// Sets the `Polling` of every load of the code that starts at `base`.
void mark_polls(std::span<Instruction> code, uint32_t base);

}  // namespace tensim::riscv
