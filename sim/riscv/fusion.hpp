// Finds the instructions that the interpreter can take several at a time.
#pragma once

#include <span>

#include "sim/riscv/instruction.hpp"

namespace tensim::riscv {

// Sets `fused`. The last instruction must be `EndOfText`.
void fuse(std::span<Instruction> code, uint32_t base);

}  // namespace tensim::riscv
