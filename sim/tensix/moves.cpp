#include "sim/tensix/moves.hpp"

#include "sim/arch/timing.hpp"

namespace tensim::tensix {

void run(const Move& op, Registers& registers, L1& /*l1*/) {
    numerics::fpu_move_tile(registers.src_a, op.width, op.keep_denormals, registers.dest.overwrite(op.dest));
}

Cycles duration(const Move& /*op*/) { return timing::kFpuPhase.cycles; }

}  // namespace tensim::tensix
