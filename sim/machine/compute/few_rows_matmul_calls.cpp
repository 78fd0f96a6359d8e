// The experimental matmuls of up to 8 rows by whole tiles of weights, at the lowest fidelity. The rows go to SrcB and
// stay there while a row of weight tiles passes through SrcA. A block is one call for each tile of weights.
#include "sim/machine/compute/few_rows_matmul_calls.hpp"

#include <fmt/format.h>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/fpu_operands.hpp"
#include "sim/machine/compute/packing.hpp"

namespace tensim::calls {
namespace {

using tensix::Engine;
using tensix::FpuSetup;
using tensix::Source;

constexpr uint8_t kMostRows = 8;
constexpr uint32_t kMostColumns = 16;
constexpr uint32_t kMostDepth = 256;
constexpr uint32_t kFaceRows = p150::kFaceSide;
constexpr uint32_t kSlotRows = tensix::DestStrides{}.tile_rows;

// Every step starts with these arguments. Its number is the last.
struct Step {
    explicit Step(const CallContext& context, size_t number_at = 8)
        : left_cb(context.argument(0)),
          weights_cb(context.argument(1)),
          depth(context.argument(2)),
          columns(context.argument(3)),
          dest(context.argument(4)),
          number(context.argument(number_at)) {
        if (depth == 0 || depth > kMostDepth || columns == 0 || columns > kMostColumns || number >= depth * columns) {
            refuse(context, fmt::format("on a block of {} x {} tiles", depth, columns));
        }
    }

    [[nodiscard]] uint32_t k() const { return number / columns; }
    [[nodiscard]] uint32_t column() const { return number % columns; }

    uint32_t left_cb;
    uint32_t weights_cb;
    uint32_t depth;
    uint32_t columns;
    uint32_t dest;
    uint32_t number;
};

// An init's arguments are the left CB, the form, and the columns, which are 0 for compressed weights.
struct Form {
    explicit Form(const CallContext& context)
        : transpose(byte_of(context.argument(1), 0) != 0),
          split(byte_of(context.argument(1), 1) != 0),
          dense(byte_of(context.argument(1), 2) != 0),
          clears(byte_of(context.argument(1), 3) != 0) {}

    bool transpose;
    bool split;
    bool dense;
    bool clears;
};

Operation operation_of(const CallContext& context, uint32_t left_cb, uint32_t columns) {
    const TileShape shape = shape_of(context, left_cb);
    if (shape.height > kMostRows || shape.width != p150::kTileSide) {
        refuse(context, fmt::format("with {} x {} tiles on the left", shape.height, shape.width));
    }
    return {"matmul of a few rows", columns << 4 | shape.height};
}

void init_unpacker(CallContext& context) {
    const Form form(context);
    if (form.clears) {
        note_unverified(context, "with clear_src has not been compared with ttsim, which cannot run it");
    }
    program_unpacker(context, operation_of(context, context.argument(0), context.argument(2)),
                     {.transpose = form.transpose});
}

// `accumulate` says that the two halves of the inner dimension are summed apart, and `tiles` how many share a slot.
void init_math(CallContext& context) {
    const Form form(context);
    program_math(context, operation_of(context, context.argument(0), context.argument(2)),
                 {.faces = grid_of(context, context.argument(0)),
                  .accumulate = form.split,
                  .transpose = form.transpose,
                  .tiles = form.dense ? 2U : 1U});
    tensix::Recorded& recorded = engine_of(context).math.recorded;
    recorded = {.matmul_from_dest = recorded.matmul_from_dest};  // That lies behind what is recorded here.
}

void init_compressed_math(CallContext& context) {
    bool& keep_denormals = engine_of(context).math.keep_denormals;
    const bool kept = keep_denormals;
    init_math(context);
    keep_denormals = kept;
}

void init_packer(CallContext& context) {
    if (Form(context).dense) {
        engine_of(context).pack.strides.tile_rows = kSlotRows / 2;
    }
}

void uninit_packer(CallContext& context) {
    if (context.argument(0) != 0) {
        engine_of(context).pack.strides.tile_rows = kSlotRows;
    }
}

// The unpacker counts on from the first tile in values, and not in pages.
UnpackStep left_step(const CallContext& context, const Step& step, uint32_t first_tile) {
    UnpackStep left = unpack_step(context, Source::B, step.left_cb, first_tile);
    tensix::Stored& from = left.op.from;
    if (facts_of(from.format).block_float) {
        refuse(context, "with a block float on the left");
    }
    if (step.k() == 1) {
        note_unverified(context, "with a kt_dim above 1 has not been compared with ttsim, which cannot run it");
    }
    locate(context, Access::Read, from.address.offset + step.k() * from.extent(), from);
    return left;
}

UnpackStep checked_weights(const CallContext& context, UnpackStep weights) {
    if (weights.operand.format.shape != TileShape{}) {
        refuse(context, "with weights in other than 32 x 32 tiles");
    }
    if (engine_of(context).unpack.fpu.transpose) {
        weights.op.arrangement = tensix::Arrangement::WithinFaces;
    }
    return weights;
}

// Further arguments: the first tile of each CB, and whether to finalize and to read the weights column by column.
void unpack_operands(CallContext& context) {
    const Step step(context);
    const bool by_column = byte_of(context.argument(7), 1) != 0;
    // With one column the unpacker only ever takes the step from one column to the next.
    const uint32_t down = step.columns == 1 ? step.k() * step.depth : step.column() * step.depth + step.k();
    const UnpackStep weights = checked_weights(
        context,
        unpack_step(context, Source::A, step.weights_cb, context.argument(6) + (by_column ? down : step.number)));
    relies_on(context, operation_of(context, step.left_cb, step.columns), "custom_mm_block_init_short");
    if (step.column() == 0) {
        unpack(context, {weights, left_step(context, step, context.argument(5))});
    } else {
        unpack(context, {weights});
    }
}

numerics::ProductMode float_mode(const CallContext& context, uint8_t rows) {
    if (sources_hold_integers(context)) {
        refuse(context, "on integers");
    }
    if (engine_of(context).math.keep_denormals) {
        refuse(context, "while an earlier operation has the FPU keep denormals");
    }
    return {.width = engine_of(context).width(), .rows = rows};
}

void multiply_tile(const CallContext& context, const Step& step) {
    const Engine& engine = engine_of(context);
    const FpuSetup& setup = engine.math.fpu;
    // Another init may be in force, which has been reported, and may have left any numbers here.
    const uint32_t in_slot = setup.tiles == 2 ? 2 : 1;
    numerics::ProductMode mode = float_mode(context, grid_of(context, step.left_cb).rows);
    mode.depth = setup.accumulate ? 1 : 2;
    for (unsigned across = 0; across < 2; ++across) {
        const auto row = static_cast<uint8_t>((step.column() % in_slot * 2 + across) * kFaceRows);
        const auto upper = static_cast<uint8_t>(setup.transpose ? 2 * across : across);
        const auto lower = static_cast<uint8_t>(upper + (setup.transpose ? 1 : 2));
        mode.products[mode.count++] = {row, {upper, lower}, {0, 1}};
        if (setup.accumulate) {
            mode.products[mode.count++] = {static_cast<uint8_t>(row + kMostRows), {lower}, {1}};
        }
    }
    const uint32_t slot = step.dest + step.column() / in_slot;
    math_from_sources(context, tensix::FpuProduct{mode, engine.pipeline.math_slot(slot)}, slot);
}

// The lower half of each face passes through SrcB, and is added to the upper with zeros from SrcA.
void add_halves(const CallContext& context, const Step& step) {
    const Engine& engine = engine_of(context);
    const uint32_t in_slot = engine.math.fpu.tiles == 2 ? 2 : 1;
    for (uint32_t column = 0; column < step.columns; column += in_slot) {
        const uint32_t slot = step.dest + column / in_slot;
        tensix::MoveToSource halves = move_to_source(context, slot, Source::B);
        halves.first_lane = kMostRows * tensix::kRowLanes;
        continue_fpu(context, halves, slot);
        continue_fpu(context, tensix::MoveToSource{halves.from, Source::A, false, numerics::kTileValues}, slot);
        tensix::FpuBinary sum{{tensix::BinaryOp::Add, engine.width()}, halves.from, grid_of(context, step.left_cb)};
        sum.mode.accumulate = true;
        sum.faces.down = static_cast<uint8_t>(std::min(in_slot, step.columns - column));
        continue_fpu(context, sum, slot);
    }
}

void multiply(CallContext& context) {
    const Step step(context);
    started_math(context);
    relies_on(context, operation_of(context, step.left_cb, step.columns), "custom_mm_block_init_short");
    if (!sources_are_full(context)) {
        return;
    }
    multiply_tile(context, step);
    if (byte_of(context.argument(7), 0) != 0 && step.number + 1 == step.depth * step.columns) {
        add_halves(context, step);
    }
}

// Compressed weights lie end to end, each tile in its own format. Argument 5 is the address of a list in L1, with
// ten entries of 3 bits in each word. An entry is read together with the format that lies in the 2 bits below it.
struct ListEntry {
    enum class Code : uint8_t { Zeros, Bfloat2, Bfloat4, Bfloat8 };

    ListEntry(const CallContext& context, uint32_t number) {
        const uint64_t address = context.argument(5) + uint64_t{number} / 10 * 4;
        check_range(context.call.name, Access::Read, context.core().node, context.chip.memories.grid, address, 4);
        context.require_real({static_cast<uint32_t>(address)}, 4);
        const uint32_t bits = context.l1().word({static_cast<uint32_t>(address)}) >> number % 10 * 3;
        previous = static_cast<Code>(bits & 3);
        takes_left = (bits & 4) != 0;
        code = static_cast<Code>(bits >> 3 & 3);
        if (code == Code::Bfloat2) {
            refuse(context, "on a tile of bfloat2_b");
        }
    }

    [[nodiscard]] TileFormat tile() const {
        return {code == Code::Bfloat8 ? DataFormat::Bfloat8B : DataFormat::Bfloat4B};
    }

    Code previous;
    bool takes_left;
    Code code;
};

UnpackStep compressed_step(const CallContext& context, const Step& step, const ListEntry& entry) {
    UnpackStep weights =
        checked_weights(context, conversion_step(context, Source::A, step.weights_cb, Route::ToSource));
    const DataFormat configured = weights.op.from.format;
    if (!facts_of(configured).block_float || engine_of(context).unpack.shapes[0] != TileShape{}) {
        refuse(context, "while the unpacker is not set up for whole tiles of a block float");
    }
    if (entry.previous == entry.code && configured != entry.tile().format) {
        refuse(context, "with a list that misstates the format before a tile");
    }
    if (configured != entry.tile().format) {
        note_unverified(context, "changes the format of the weights, which ttsim cannot do");
    }
    uint64_t address = front_address(context, step.weights_cb, 0);
    for (uint32_t number = 0; number < step.number; ++number) {
        const ListEntry earlier(context, number);
        address += earlier.code == ListEntry::Code::Zeros ? 0 : tile_bytes(earlier.tile());
    }
    weights.operand.format = weights.operand.configured = entry.tile();
    weights.op.from.format = entry.tile().format;
    locate(context, Access::Read, address, weights.op.from);
    return weights;
}

void unpack_compressed(CallContext& context) {
    const Step step(context);
    const ListEntry entry(context, step.number);
    tensix::UnpackState& state = engine_of(context).unpack;
    started_unit(context, state.formats[0]);
    relies_on(context, operation_of(context, step.left_cb, 0), "compressed_custom_mm_block_init_short");
    if (entry.takes_left != (step.column() == 0)) {
        refuse(context, "with a list that does not take a left tile at just the start of each row");
    }
    if (entry.code == ListEntry::Code::Zeros) {
        entry.takes_left ? unpack(context, {left_step(context, step, 0)}) : unpack(context, {});
        return;
    }
    const bool blocked = engine_of(context).pipeline.sources_full();
    const UnpackStep weights = compressed_step(context, step, entry);
    entry.takes_left ? unpack(context, {weights, left_step(context, step, 0)}) : unpack(context, {weights});
    if (auto& format = state.formats[0]; format && !blocked) {
        format->tile = entry.tile();  // The unpacker keeps it after the block.
    }
}

void multiply_compressed(CallContext& context) {
    const Step step(context);
    started_math(context);
    relies_on(context, operation_of(context, step.left_cb, 0), "compressed_custom_mm_block_init_short");
    if (!sources_are_full(context)) {
        return;
    }
    if (ListEntry(context, step.number).code != ListEntry::Code::Zeros) {
        multiply_tile(context, step);
        return;
    }
    if (step.column() + 1 != step.columns) {
        note_unverified(context, "skips a tile of zeros before the last column, which ttsim cannot do");
    }
    math_from_sources(context, std::initializer_list<tensix::TileOp>{}, step.dest);
}

// A product whose left operand is in DEST. Places in DEST count rows, and a tile of the result takes two times 8.
// The init's arguments are the weights' CB, whether to record the instructions, and the columns.
constexpr std::string_view kChainedInit = "custom_mm_reuse_dest_srcb_block_init_short";
constexpr size_t kChainedNumber = 9;

Operation chained(uint32_t columns) { return {"matmul of rows in DEST", columns}; }

void init_chained_unpacker(CallContext& context) { program_unpacker(context, chained(context.argument(2))); }

void record_chained(CallContext& context) {
    tensix::Recorded& recorded = engine_of(context).math.recorded;
    recorded.matmul = false;
    recorded.matmul_from_dest = true;
}

void init_chained_math(CallContext& context) {
    programs(context, chained(0));
    if (context.argument(1) != 0) {
        record_chained(context);
    }
}

// A step has the number of rows in place of the left CB. Further arguments: the left operand's place, the first
// tile of the weights, and the strides of the weights and of the left operand.
void unpack_chained(CallContext& context) {
    const Step step(context, kChainedNumber);
    if (step.depth % 2 != 0) {
        refuse(context, "with an odd kt_dim");
    }
    const uint32_t tile = context.argument(6) + step.k() * context.argument(7) + step.column();
    const UnpackStep weights = checked_weights(context, unpack_step(context, Source::A, step.weights_cb, tile));
    relies_on(context, chained(step.columns), kChainedInit);
    unpack(context, {weights});
}

void multiply_chained(CallContext& context) {
    const Step step(context, kChainedNumber);
    const Engine& engine = started_math(context);
    relies_on(context, chained(0), kChainedInit);
    if (!engine.math.recorded.matmul_from_dest) {
        throw KernelFault(kind::kWrongInit, fmt::format("{} has no recorded instructions to replay", context.call.name),
                          "call `custom_mm_reuse_dest_srcb_replay_init` first, and again after any matmul init");
    }
    const uint32_t from = context.argument(5) + step.k() * context.argument(8);
    const uint32_t to = step.dest + step.column() * kFaceRows;
    if (from % kFaceRows != 0 || from % kSlotRows + kFaceRows == kSlotRows || to % kFaceRows != 0) {
        refuse(context, "on a tile of DEST that starts inside a face, or spans two slots");
    }
    if (!sources_are_full(context)) {
        return;
    }
    numerics::ProductMode mode = float_mode(context, std::min(byte_of(step.left_cb, 0), kMostRows));
    const auto face = static_cast<uint8_t>(from % kSlotRows / kFaceRows);
    for (; mode.count < 2; ++mode.count) {
        mode.products[mode.count] = {static_cast<uint8_t>(to % kSlotRows + mode.count * kMostRows),
                                     {mode.count, static_cast<uint8_t>(mode.count + 2)},
                                     {face, static_cast<uint8_t>(face + 1)}};
    }
    const tensix::FpuProduct product{mode, engine.pipeline.math_slot(to / kSlotRows)};
    const uint32_t highest = std::max(from, to) / kSlotRows;
    if (step.column() == 0) {
        math_from_sources(context, {move_to_source(context, from / kSlotRows, Source::B), product}, highest);
    } else {
        math_from_sources(context, product, highest);
    }
}

void init_chained_packer(CallContext& context) { engine_of(context).pack.strides = {kFaceRows, kMostRows}; }
void uninit_chained_packer(CallContext& context) { engine_of(context).pack.strides = {}; }

}  // namespace

Operation few_rows_operation(const CallContext& context, uint32_t left_cb, uint32_t columns) {
    return operation_of(context, left_cb, columns);
}

void unpack_few_rows(CallContext& context) { unpack_operands(context); }

numerics::ProductMode few_rows_mode(const CallContext& context, uint8_t rows) { return float_mode(context, rows); }

std::span<const ApiCall> few_rows_matmul_rows() {
    static constexpr Shares kInit{.unpack = init_unpacker, .math = init_math, .pack = init_packer};
    static constexpr Shares kCompressedInit{.unpack = init_unpacker, .math = init_compressed_math, .pack = init_packer};
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"custom_mm_block_init", &timing::kConfigureCall, kInit, always},
        {"custom_mm_block_init_short", &timing::kConfigureCall, kInit, always},
        {"custom_mm_block", &timing::kBlockStep, {.unpack = unpack_operands, .math = multiply}},
        {"custom_mm_block_unpack", &timing::kBlockStep, {.unpack = unpack_operands}},
        {"custom_mm_block_math", &timing::kBlockStep, {.math = multiply}},
        {"custom_mm_block_uninit", &timing::kHandshake, {.pack = uninit_packer}, always},
        {"compressed_custom_mm_block_init", &timing::kConfigureCall, kCompressedInit, always},
        {"compressed_custom_mm_block_init_short", &timing::kConfigureCall, kCompressedInit, always},
        {"compressed_custom_mm_block", &timing::kBlockStep, {.unpack = unpack_compressed, .math = multiply_compressed}},
        {"compressed_custom_mm_block_unpack", &timing::kBlockStep, {.unpack = unpack_compressed}},
        {"compressed_custom_mm_block_math", &timing::kBlockStep, {.math = multiply_compressed}},
        {"compressed_custom_mm_block_uninit", &timing::kHandshake, {.pack = uninit_packer}, always},
        {"custom_mm_reuse_dest_srcb_replay_init", &timing::kConfigureCall, {.math = record_chained}, always},
        {"custom_mm_reuse_dest_srcb_block_init_short", &timing::kConfigureCall, {.unpack = init_chained_unpacker, .math = init_chained_math}, always},
        {"custom_mm_reuse_dest_srcb_block", &timing::kBlockStep, {.unpack = unpack_chained, .math = multiply_chained}},
        {"custom_mm_reuse_dest_srcb_pack_init", &timing::kHandshake, {.pack = init_chained_packer}, always},
        {"custom_mm_reuse_dest_srcb_pack_uninit", &timing::kHandshake, {.pack = uninit_chained_packer}, always},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
