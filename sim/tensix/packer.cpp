#include "sim/tensix/packer.hpp"

#include <cstring>

#include "sim/arch/timing/compute.hpp"
#include "sim/numerics/dest_formats.hpp"
#include "sim/numerics/tile_packing.hpp"
#include "sim/tensix/batch.hpp"

namespace tensim::tensix {
namespace {

using numerics::kTileValues;

void apply_edge_mask(const KeptLanes& kept, Tile& tile) {
    std::array<uint32_t, kRowLanes> columns{};
    for (uint32_t column = 0; column < kRowLanes; ++column) {
        columns[column] = (kept.columns >> column & 1) != 0 ? ~0U : 0;
    }
    for (uint32_t row = 0; row < kTileValues / kRowLanes; ++row) {
        const uint32_t whole = (kept.rows >> row & 1) != 0 ? ~0U : 0;
        for (uint32_t column = 0; column < kRowLanes; ++column) {
            tile.lanes[row * kRowLanes + column] &= whole & columns[column];
        }
    }
}

void convert_staged(const Pack& op, const Tile& staged, uint8_t* exponents, uint8_t* values) {
    switch (op.to.format) {
        case DataFormat::Bfloat16:
            op.accumulate ? numerics::accumulate_bf16_tile(staged, values) : numerics::pack_bf16_tile(staged, values);
            break;
        case DataFormat::Bfloat8B: numerics::pack_block_tile(staged, 8, exponents, values); break;
        case DataFormat::Bfloat4B: numerics::pack_block_tile(staged, 4, exponents, values); break;
        case DataFormat::UInt16:
            for (size_t i = 0; i < kTileValues; ++i) {
                const auto value = static_cast<uint16_t>(numerics::uint16_from_lane(staged.lanes[i]));
                std::memcpy(values + i * sizeof value, &value, sizeof value);
            }
            break;
        case DataFormat::UInt8:
            std::ranges::transform(staged.lanes, values,
                                   [](uint32_t lane) { return static_cast<uint8_t>(numerics::pack_uint8(lane)); });
            break;
        default:
            if (op.accumulate) {
                numerics::accumulate_fp32_tile(staged, values);
            } else {
                std::memcpy(values, staged.lanes.data(), sizeof staged);
            }
    }
}

bool is_plain_bfloat16(const Pack& op) {
    return op.to.format == DataFormat::Bfloat16 && !op.accumulate && op.stage.relu.mode == numerics::ReluMode::Off &&
           op.kept == KeptLanes{};
}

void convert(const Pack& op, const Tile& dest, uint8_t* exponents, uint8_t* values) {
    // Packing to bfloat16 does the rounding itself.
    const bool rounds =
        op.stage.rounding != numerics::PackRounding::None && (op.to.format != DataFormat::Bfloat16 || op.accumulate);
    if (!rounds && op.stage.relu.mode == numerics::ReluMode::Off && op.kept == KeptLanes{}) {
        convert_staged(op, dest, exponents, values);
        return;
    }
    Tile staged;
    numerics::pack_stage_tile(dest, op.stage, staged);
    if (op.kept != KeptLanes{}) {
        apply_edge_mask(op.kept, staged);
    }
    convert_staged(op, staged, exponents, values);
}

}  // namespace

uint8_t packed_exponent(const Pack& op, const Tile& dest, uint32_t lane) {
    int shared = 0;
    for (uint32_t column = 0; column < kRowLanes; ++column) {
        shared = std::max(shared, numerics::exponent_of(staged_lane(op, dest, lane - lane % kRowLanes + column)));
    }
    return static_cast<uint8_t>(shared);
}

uint32_t packed_lane(const Pack& op, const Tile& dest, uint32_t lane, uint32_t old) {
    const uint32_t staged = staged_lane(op, dest, lane);
    const auto high = static_cast<uint16_t>(staged >> 16);
    switch (op.to.format) {
        case DataFormat::Bfloat16:
            return op.accumulate ? numerics::accumulate_bf16(static_cast<uint16_t>(old), high) : high;
        case DataFormat::Bfloat8B: return numerics::pack_block_code(staged, packed_exponent(op, dest, lane), 8);
        case DataFormat::Bfloat4B: return numerics::pack_block_code(staged, packed_exponent(op, dest, lane), 4);
        case DataFormat::UInt16: return numerics::uint16_from_lane(staged);
        case DataFormat::UInt8: return numerics::pack_uint8(staged);
        default: return op.accumulate ? numerics::accumulate_fp32(old, staged) : staged;
    }
}

void run(const Pack& op, Registers& registers, L1& l1) {
    pack_into(op, registers, l1.span(op.to.address, static_cast<uint32_t>(op.to.extent())).data());
}

void pack_into(const Pack& op, const Registers& registers, uint8_t* bytes) {
    const bool whole = op.to.layout == Layout{} && op.to.exponent_bytes == exponent_bytes({op.to.format});
    if (const HalfTile* halves = registers.dest.halves(op.source);
        halves != nullptr && whole && is_plain_bfloat16(op)) {
        numerics::pack_bf16_tile(*halves, bytes);
        return;
    }
    const Tile& dest = registers.dest.tile(op.source);
    if (whole) {
        convert(op, dest, bytes, bytes + op.to.exponent_bytes);
        return;
    }
    Image image;
    if (op.accumulate) {
        gather(op.to, bytes, image);
    }
    convert(op, dest, image.exponents.data(), image.values.data());
    scatter(op.to, image, bytes);
}

// The slower of writing L1 and reading DEST.
Cycles duration(const Pack& op) {
    const timing::Param& rate = op.accumulate ? timing::kAccumulatePer2KiB : timing::kPackPer2KiB;
    const uint32_t halves = op.to.layout.values() * (op.stage.width == DestWidth::Bits32 ? 2 : 1);
    return std::max(rate.cycles * op.to.bytes_moved() / 2048,
                    timing::kPackPerTile.cycles * halves / numerics::kTileValues);
}

}  // namespace tensim::tensix
