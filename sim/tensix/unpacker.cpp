#include "sim/tensix/unpacker.hpp"

#include <cstring>

#include "sim/arch/timing/compute.hpp"
#include "sim/numerics/dest_formats.hpp"
#include "sim/numerics/tile_packing.hpp"
#include "sim/tensix/batch.hpp"

namespace tensim::tensix {
namespace {

void convert(const Unpack& op, const uint8_t* exponents, const uint8_t* values, Tile& tile) {
    if (op.to_dest) {
        std::memcpy(tile.lanes.data(), values, sizeof tile);
        return;
    }
    switch (op.from.format) {
        case DataFormat::Bfloat16: numerics::unpack_bf16_tile(values, tile); break;
        case DataFormat::Bfloat8B: numerics::unpack_block_tile(exponents, values, 8, tile); break;
        case DataFormat::Bfloat4B: numerics::unpack_block_tile(exponents, values, 4, tile); break;
        case DataFormat::UInt16:
            numerics::unpack_bf16_tile(values, tile);
            std::ranges::transform(tile.lanes, tile.lanes.begin(), numerics::lane_from_raw);
            break;
        case DataFormat::UInt8:
            std::transform(values, values + numerics::kTileValues, tile.lanes.begin(), numerics::unpack_uint8);
            break;
        default: numerics::unpack_fp32_tile(values, op.width, tile); break;
    }
}

}  // namespace

uint32_t unpacked_lane(const Unpack& op, const uint8_t* bytes, uint32_t lane) {
    const std::optional<uint32_t> value = stored_value_of(op, lane);
    if (!value) {
        return 0;
    }
    uint32_t code = 0;
    std::memcpy(&code, bytes + op.from.offset_of(*value), (op.from.value_bits() + 7) / 8);
    const auto exponent = [&] { return bytes[Stored::exponent_offset_of(*value)]; };
    switch (op.from.format) {
        case DataFormat::Bfloat16: return numerics::unpack_bf16(static_cast<uint16_t>(code));
        case DataFormat::Bfloat8B: return numerics::unpack_block_code(exponent(), code, 8);
        case DataFormat::Bfloat4B: return numerics::unpack_block_code(exponent(), code >> (*value % 2 * 4) & 0xF, 4);
        case DataFormat::UInt16: return numerics::lane_from_uint16(code);
        case DataFormat::UInt8: return numerics::unpack_uint8(code);
        default: return op.to_dest ? code : numerics::unpack_fp32(code, op.width);
    }
}

void run(const Unpack& op, Registers& registers, L1& l1) {
    unpack_from(op, l1.view(op.from.address, static_cast<uint32_t>(op.from.extent())), registers);
}

void unpack_from(const Unpack& op, const uint8_t* bytes, Registers& registers) {
    const bool whole = op.from.layout == Layout{};
    if (whole && op.from.format == DataFormat::Bfloat16 && op.arrangement == Arrangement::Same && !op.to_dest) {
        numerics::unpack_bf16_tile(bytes + op.from.exponent_bytes, registers.sources.overwrite_halves(op.source));
        return;
    }
    Tile& tile = registers.sources.overwrite(op.source);
    if (whole) {
        convert(op, bytes, bytes + op.from.exponent_bytes, tile);
    } else {
        Image image;
        gather(op.from, bytes, image);
        convert(op, image.exponents.data(), image.values.data(), tile);
    }
    rearrange(op.arrangement, tile);
}

Cycles duration(const Unpack& op) {
    return std::max(timing::kUnpackPer2KiB.cycles * op.from.bytes_moved() / 2048,
                    timing::kUnpackPerTile.cycles * op.from.layout.values() / numerics::kTileValues);
}

}  // namespace tensim::tensix
