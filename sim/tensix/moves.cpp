#include "sim/tensix/moves.hpp"

#include "sim/arch/timing.hpp"
#include "sim/numerics/dest_formats.hpp"

namespace tensim::tensix {

void run(const Move& op, Registers& registers, L1& /*l1*/) {
    if (op.format == DataFormat::UInt16 && op.width == DestWidth::Bits32) {
        Tile& dest = registers.dest.modify(op.dest);
        for (size_t i = 0; i < numerics::kTileValues; ++i) {
            dest.lanes[i] =
                (dest.lanes[i] & numerics::kBf16Mask) | numerics::uint16_from_lane(registers.src_a.lanes[i]);
        }
    } else if (op.format >= DataFormat::Int32) {
        registers.dest.overwrite(op.dest) = registers.src_a;
    } else {
        numerics::fpu_move_tile(registers.src_a, op.width, op.keep_denormals, registers.dest.overwrite(op.dest));
    }
}

Cycles duration(const Move& /*op*/) { return timing::kFpuPhase.cycles; }

}  // namespace tensim::tensix
