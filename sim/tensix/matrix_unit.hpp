// The FPU's arithmetic on SrcA and SrcB.
#pragma once

#include "sim/memory/l1.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

struct FpuBinary {
    numerics::FpuMode mode;
    DestSlot dest;
};

void run(const FpuBinary& op, Registers& registers, L1& l1);
Cycles duration(const FpuBinary& op);

}  // namespace tensim::tensix
