#include "sim/tensix/unpacker.hpp"

#include "sim/arch/timing.hpp"

namespace tensim::tensix {

void run(const Unpack& op, Registers& registers, L1& l1) {
    const uint8_t* stored = l1.span(op.address, tile_bytes({op.format})).data();
    if (op.format == DataFormat::Bfloat16) {
        numerics::unpack_bf16_tile(stored, registers.source(op.source));
    } else {
        numerics::unpack_fp32_tile(stored, op.width, registers.source(op.source));
    }
}

Cycles duration(const Unpack& op) { return timing::kUnpackPer2KiB.cycles * tile_bytes({op.format}) / 2048; }

}  // namespace tensim::tensix
