#include "sim/tensix/unpacker.hpp"

#include <cstring>

#include "sim/arch/timing.hpp"
#include "sim/numerics/dest_formats.hpp"

namespace tensim::tensix {

void run(const Unpack& op, Registers& registers, L1& l1) {
    const uint8_t* stored = l1.span(op.address, tile_bytes({op.format})).data();
    if (op.format == DataFormat::UInt16) {
        numerics::unpack_bf16_tile(stored, registers.source(op.source));
        for (uint32_t& lane : registers.source(op.source).lanes) {
            lane = numerics::lane_from_raw(lane);
        }
    } else if (op.format == DataFormat::UInt8) {
        std::copy_n(stored, numerics::kTileValues, registers.source(op.source).lanes.begin());
    } else if (op.format == DataFormat::Int32 || op.format == DataFormat::UInt32) {
        std::memcpy(&registers.source(op.source), stored, sizeof(Tile));
    } else if (op.format == DataFormat::Bfloat16) {
        numerics::unpack_bf16_tile(stored, registers.source(op.source));
    } else {
        numerics::unpack_fp32_tile(stored, op.width, registers.source(op.source));
    }
}

Cycles duration(const Unpack& op) { return timing::kUnpackPer2KiB.cycles * tile_bytes({op.format}) / 2048; }

}  // namespace tensim::tensix
