// SDPA's products of up to 8 rows, at the lowest fidelity. A tile of the result takes two times 8 rows of DEST.
#include <fmt/format.h>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/few_rows_matmul_calls.hpp"
#include "sim/machine/compute/packing.hpp"
#include "sim/machine/compute/tensix_sync_calls.hpp"

namespace tensim::calls {
namespace {

using tensix::Engine;
using tensix::kRowLanes;
using tensix::Source;

constexpr tensix::DestStrides kDense{16, 8};
constexpr uint32_t kSlotRows = tensix::DestStrides{}.tile_rows;
constexpr Operation kWeighted{"weighted reduce"};

Operation multiplying(uint32_t columns) { return {"SDPA matmul", columns}; }

// Arguments: the left CB, whether to transpose, the columns, and whether to set up the packer.
// `accumulate` marks the unpacker's program as one that `weighted_reduce_uninit` can return to.
void init_unpacker(CallContext& context) {
    program_unpacker(context, few_rows_operation(context, context.argument(0), context.argument(2)),
                     {.accumulate = true, .transpose = context.argument(1) != 0, .tiles = context.argument(2)});
}

void init_math(CallContext& context) {
    program_math(context, multiplying(context.argument(2)), {.transpose = context.argument(1) != 0});
    engine_of(context).math.recorded = {};
}

void pack_densely(CallContext& context) { engine_of(context).pack.strides = kDense; }
void pack_plainly(CallContext& context) { engine_of(context).pack.strides = {}; }

void init_packer(CallContext& context) {
    if (context.argument(3) != 0) {
        pack_densely(context);
    }
}

numerics::ProductMode dense_mode(const CallContext& context, uint8_t rows) {
    if (engine_of(context).config.fp32_dest_acc_en) {
        refuse(context, "with fp32_dest_acc_en");
    }
    return few_rows_mode(context, rows);
}

// The card clears each tile first. Only whole slots can be cleared here, so any other must still be clear.
void clear_tiles(const CallContext& context, uint32_t first, uint32_t end) {
    const Engine& engine = engine_of(context);
    for (uint32_t row = first; row < end; ++row) {
        const tensix::DestSlot slot = engine.pipeline.math_slot(row / kSlotRows);
        if (row % kSlotRows == 0 && row + kSlotRows <= end) {
            continue_fpu(context, tensix::ClearDest{slot, 1}, row / kSlotRows);
        } else if (engine.written.has(slot, row % kSlotRows)) {
            refuse(context, "onto a part of a slot that holds values");
        }
    }
}

// The form says whether there is a mask, whether the weights are read column by column, and with a stride of their own.
// Its last byte is the number of finished tiles for which the SFPU is signalled once.
void multiply(CallContext& context) {
    const Engine& engine = started_math(context);
    const uint32_t columns = context.argument(3);
    const uint32_t first = context.argument(4);
    if (byte_of(context.argument(7), 0) != 0 || byte_of(context.argument(7), 2) != 0) {
        refuse(context, "with a mask, or with a row_stride other than kt_dim");
    }
    if (columns == 0 || columns > 16 || first % kDense.tile_rows != 0) {
        refuse(context, fmt::format("on {} tiles from row {} of DEST", columns, first));
    }
    relies_on(context, multiplying(columns), "sdpa_custom_mm_block_init_short");
    if (!sources_are_full(context)) {
        return;
    }
    numerics::ProductMode mode = dense_mode(context, grid_of(context, context.argument(0)).rows);
    if (context.argument(8) == 0) {
        clear_tiles(context, first, first + columns * kDense.tile_rows);
    }
    const uint32_t row = first + context.argument(8) % columns * kDense.tile_rows;
    const bool turned = engine.math.fpu.transpose;
    for (; mode.count < 2; ++mode.count) {
        const auto upper = static_cast<uint8_t>(turned ? 2 * mode.count : mode.count);
        mode.products[mode.count] = {static_cast<uint8_t>(row % kSlotRows + mode.count * kDense.face_rows),
                                     {upper, static_cast<uint8_t>(upper + (turned ? 1 : 2))},
                                     {0, 1}};
    }
    math_from_sources(context, tensix::FpuProduct{mode, engine.pipeline.math_slot(row / kSlotRows)}, row / kSlotRows);
    const uint32_t done = context.argument(8) % columns + 1;
    const uint32_t granularity = std::max<uint32_t>(byte_of(context.argument(7), 3), 1);
    if (context.argument(8) / columns + 1 == context.argument(2) && (done % granularity == 0 || done == columns)) {
        signal_sfpu(context);
    }
}

// The sum of a tile's 8 rows, each by its own weight.
void init_weighted(CallContext& context) { programs(context, kWeighted); }

// Its argument is the matmul's left CB. The weights are then transposed, whatever the matmul's init has said.
void uninit_weighted(CallContext& context) {
    tensix::FpuSetup& setup = engine_of(context).unpack.fpu;
    setup.transpose = true;
    programs(context, setup.accumulate ? few_rows_operation(context, context.argument(0), setup.tiles) : Operation{});
}

// Arguments: the CBs of the weights and of the rows, the tile of the rows, and the tile of DEST.
void unpack_weighted(CallContext& context) {
    const UnpackStep weights = unpack_step(context, Source::B, context.argument(0), 0);
    const UnpackStep rows = unpack_step(context, Source::A, context.argument(1), context.argument(2));
    relies_on(context, kWeighted, "weighted_reduce_init_short");
    if (rows.operand.format != TileFormat{DataFormat::Bfloat16, {8, 32}} ||
        weights.operand.format != TileFormat{DataFormat::Bfloat16, {1, 32}}) {
        refuse(context, "on other than 8 x 32 values and 1 x 32 weights of bfloat16");
    }
    unpack(context, {rows, weights});
}

void sum_weighted(CallContext& context) {
    const Engine& engine = started_math(context);
    if (engine.sfpu.constants()[sfpu::kConstantRegisters] != kDense.face_rows / 2) {
        throw KernelFault(kind::kWrongInit, fmt::format("{} runs without its address modes", context.call.name),
                          "call `weighted_reduce_addrmod_init` first, and again after an SFPU init");
    }
    if (!sources_are_full(context)) {
        return;
    }
    const tensix::Registers* values = values_of(engine);
    const numerics::Line weights = values != nullptr ? numerics::row_of(values->src_b(), 0) : numerics::Line{};
    if (std::any_of(weights.begin() + kDense.face_rows, weights.end(), [](uint32_t bits) { return bits << 1 != 0; })) {
        refuse(context, "with more than 8 weights");
    }
    numerics::ProductMode mode = dense_mode(context, 1);
    const uint32_t slot = context.argument(3) / 4;
    mode.depth = 1;
    for (; mode.count < 2; ++mode.count) {
        const uint32_t row = context.argument(3) % 4 * kDense.tile_rows + mode.count * kDense.face_rows;
        mode.products[mode.count] = {static_cast<uint8_t>(row), {mode.count}, {0}};
    }
    math_from_sources(context, tensix::FpuProduct{mode, engine.pipeline.math_slot(slot)}, slot);
}

// Arguments: the CB, its row of 32 values, and the tile of DEST.
void pack_weighted(CallContext& context) {
    const uint32_t cb = context.argument(0);
    const uint32_t tile = context.argument(2);
    PackStep step = rows_step(context, tile / 4, cb, {.down = 1, .across = 1, .rows = 1}, 0);
    if (engine_of(context).pack.strides != kDense || step.op.to.format != DataFormat::Bfloat16 || !step.operand) {
        refuse(context, "unless the packer is set up for bfloat16 by `sdpa_custom_mm_block_init_pack_short`");
    }
    step.operand->configured.shape = step.operand->format.shape;
    const uint64_t bytes = step.op.to.extent();
    const uint64_t address = back_address(context, cb, context.argument(1) / p150::kTileSide) +
                             context.argument(1) % p150::kTileSide * 2 * bytes;
    for (uint32_t face = 0; face < 2; ++face) {
        step.op.to.layout.first_lane = (tile % 4 * kDense.tile_rows + face * kDense.face_rows) * kRowLanes;
        pack(context, step, address + face * bytes);
    }
}

}  // namespace

std::span<const ApiCall> sdpa_matmul_rows() {
    static constexpr Shares kInit{.unpack = init_unpacker, .math = init_math, .pack = init_packer};
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"sdpa_custom_mm_block_init", &timing::kConfigureCall, kInit, always},
        {"sdpa_custom_mm_block_init_short", &timing::kConfigureCall, kInit, always},
        {"sdpa_custom_mm_block_init_pack_short", &timing::kHandshake, {.pack = pack_densely}, always},
        {"sdpa_custom_mm_block", &timing::kBlockStep, {.unpack = unpack_few_rows, .math = multiply}},
        {"sdpa_custom_mm_block_uninit", &timing::kHandshake, {.pack = pack_plainly}, always},
        {"weighted_reduce_init_short", &timing::kHandshake, {.unpack = init_weighted}, always},
        {"weighted_reduce", &timing::kTileCall, {.unpack = unpack_weighted, .math = sum_weighted}},
        {"weighted_reduce_pack", &timing::kTileCall, {.pack = pack_weighted}},
        {"weighted_reduce_uninit", &timing::kHandshake, {.unpack = uninit_weighted}, always},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
