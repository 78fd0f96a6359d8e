#include "sim/tensix/matrix_unit.hpp"

#include "sim/arch/timing.hpp"

namespace tensim::tensix {

void run(const FpuBinary& op, Registers& registers, L1& /*l1*/) {
    numerics::FpuMode mode = op.mode;
    mode.accumulate = mode.accumulate && registers.dest.written(op.dest);
    numerics::fpu_binary_tile(mode, registers.src_a, registers.src_b, registers.dest.overwrite(op.dest));
}

Cycles duration(const FpuBinary& op) { return timing::kFpuPhase.cycles * op.mode.phases; }

}  // namespace tensim::tensix
