#include "sim/tensix/packer.hpp"

#include <cstring>

#include "sim/arch/timing.hpp"
#include "sim/numerics/dest_formats.hpp"

namespace tensim::tensix {

void run(const Pack& op, Registers& registers, L1& l1) {
    uint8_t* stored = l1.span(op.address, tile_bytes({op.format})).data();
    const Tile& tile = registers.dest.tile(op.source);
    if (op.format == DataFormat::UInt16) {
        for (size_t i = 0; i < numerics::kTileValues; ++i) {
            const uint32_t value = numerics::uint16_from_lane(tile.lanes[i]);
            std::memcpy(stored + 2 * i, &value, 2);
        }
    } else if (op.format == DataFormat::UInt8) {
        for (size_t i = 0; i < numerics::kTileValues; ++i) {
            stored[i] = static_cast<uint8_t>(numerics::is_negative(tile.lanes[i]) ? 0 : std::min(tile.lanes[i], 255U));
        }
    } else if (op.format == DataFormat::Int32 || op.format == DataFormat::UInt32) {
        std::memcpy(stored, &tile, sizeof(Tile));
    } else if (op.format == DataFormat::Bfloat16) {
        numerics::pack_bf16_tile(registers.dest.tile(op.source), stored);
    } else {
        numerics::pack_fp32_tile(registers.dest.tile(op.source), op.width, stored);
    }
}

Cycles duration(const Pack& op) { return timing::kPackPer2KiB.cycles * tile_bytes({op.format}) / 2048; }

}  // namespace tensim::tensix
