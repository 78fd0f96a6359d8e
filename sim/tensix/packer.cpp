#include "sim/tensix/packer.hpp"

#include "sim/arch/timing.hpp"

namespace tensim::tensix {

void run(const Pack& op, Registers& registers, L1& l1) {
    uint8_t* stored = l1.span(op.address, tile_bytes({op.format})).data();
    if (op.format == DataFormat::Bfloat16) {
        numerics::pack_bf16_tile(registers.dest.tile(op.source), stored);
    } else {
        numerics::pack_fp32_tile(registers.dest.tile(op.source), op.width, stored);
    }
}

Cycles duration(const Pack& op) { return timing::kPackPer2KiB.cycles * tile_bytes({op.format}) / 2048; }

}  // namespace tensim::tensix
