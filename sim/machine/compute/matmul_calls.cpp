// Matmul. Its first operand goes to SrcB and its second to SrcA. A block is one call for each tile of its result.
#include <fmt/format.h>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/fpu_operands.hpp"

namespace tensim::calls {
namespace {

using tensix::Engine;
using tensix::FaceGrid;
using tensix::FpuSetup;
using tensix::Source;

struct Position {
    uint32_t row;
    uint32_t column;
};

// Every call starts with these arguments. An init adds its transpose flag, and a step its tiles, slot and number.
struct Block {
    explicit Block(const CallContext& context)
        : first_cb(context.argument(0)),
          second_cb(context.argument(1)),
          columns(context.argument(2)),
          rows(context.argument(3)),
          depth(context.argument(4)),
          phases(phases_of(byte_of(context.argument(5), 0))),
          throttle(std::min<uint8_t>(byte_of(context.argument(5), 1), 5)) {}

    // A wide block keeps a tile of the first operand in its source while those of the second pass, and a tall one
    // does the reverse. The init has programmed which.
    [[nodiscard]] bool wide() const { return columns >= rows; }
    [[nodiscard]] bool starts_run(Position at) const { return (wide() ? at.column : at.row) == 0; }
    [[nodiscard]] Operation unpacking() const { return {"matmul", wide() ? 1U : 0U}; }
    [[nodiscard]] Operation multiplying() const { return {"matmul", unpacking().variant | (phases > 1 ? 2U : 0U)}; }

    uint32_t first_cb;
    uint32_t second_cb;
    uint32_t columns;
    uint32_t rows;
    uint32_t depth;
    uint8_t phases;
    uint8_t throttle;
};

Position position_in(const CallContext& context, const Block& block) {
    if (block.columns == 0 || block.rows == 0) {
        refuse(context, "on a block of no tiles");
    }
    const uint32_t step = context.argument(9);
    return block.wide() ? Position{step / block.columns, step % block.columns}
                        : Position{step % block.rows, step / block.rows};
}

std::string_view init_for(const CallContext& context) {
    if (context.call.id == "matmul_tiles"_call) {
        return "matmul_init";
    }
    return context.call.name.starts_with("matmul_block_no_mop") ? "mm_no_mop_init_short" : "matmul_block_init";
}

void init_matmul_unpacker(CallContext& context) {
    const Block block(context);
    program_unpacker(context, block.unpacking(), {.transpose = (context.argument(6) & 1) != 0, .tiles = block.depth});
}

void init_matmul_math(CallContext& context) {
    const Block block(context);
    program_math(context, block.multiplying(),
                 {.faces = grid_of(context, block.first_cb),
                  .second_faces = grid_of(context, block.second_cb),
                  .phases = block.phases,
                  .throttle = block.throttle,
                  .transpose = context.argument(6) != 0},
                 std::nullopt);
    engine_of(context).math.recorded.matmul = true;
    engine_of(context).math.recorded.matmul_from_dest = false;
}

void reinit_math(CallContext& context) {
    if (!engine_of(context).math.recorded.matmul) {
        throw KernelFault(kind::kWrongInit, fmt::format("{} has no matmul init to restore", context.call.name),
                          "call `mm_no_mop_init_short` first, and again after the init of a row sum");
    }
    init_matmul_math(context);
}

void set_column_stride(CallContext& context) {
    if (auto& format = engine_of(context).unpack.formats[0]) {
        format->column_stride = context.argument(1);
    }
}

[[gnu::flatten]] void unpack_operands(CallContext& context) {
    if (!sources_are_free(context)) {
        return;
    }
    const Block block(context);
    const tensix::UnpackState& state = engine_of(context).unpack;
    const Position at = position_in(context, block);
    const uint32_t row_stride = block.wide() ? block.depth : state.fpu.tiles;
    const auto& weights_format = state.formats[0];
    const uint32_t column_stride = block.wide() && weights_format ? weights_format->column_stride : 1;
    const UnpackStep first = unpack_step(context, Source::B, block.first_cb, context.argument(6) + at.row * row_stride);
    UnpackStep second =
        unpack_step(context, Source::A, block.second_cb, context.argument(7) + at.column * column_stride);
    relies_on(context, block.unpacking(), init_for(context));
    if (state.fpu.transpose) {
        second.op.arrangement = tensix::Arrangement::WithinFaces;
    }
    if (block.starts_run(at)) {
        address_unpackers(context);
        unpack(context, {second, first});
    } else {
        unpack(context, {block.wide() ? second : first});
    }
}

void check_shapes(const CallContext& context, const FpuSetup& setup) {
    const FaceGrid& first = setup.faces;
    const FaceGrid& second = setup.second_faces;
    const bool whole = first == FaceGrid{} && second == FaceGrid{};
    const bool fits = second.rows == numerics::kFaceSide && second.count() > 1 && second.down <= first.across;
    if (!fits || (setup.transpose && second != FaceGrid{}) || (setup.throttle > 3 && setup.phases > 1 && !whole)) {
        refuse(context, fmt::format("of {} x {} tiles by {}{} x {} tiles{}", first.rows * first.down,
                                    first.across * numerics::kFaceSide, setup.transpose ? "transposed " : "",
                                    second.rows * second.down, second.across * numerics::kFaceSide,
                                    setup.throttle > 3 ? ", throttled" : ""));
    }
}

// The unpacker has turned each face of a transposed operand, and the FPU takes those faces in the other order.
numerics::ProductMode products_of(const FpuSetup& setup) {
    const FaceGrid& first = setup.faces;
    const FaceGrid& second = setup.second_faces;
    numerics::ProductMode mode{.rows = first.rows, .depth = second.down};
    for (unsigned row = 0; row < first.down; ++row) {
        for (unsigned column = 0; column < second.across; ++column) {
            numerics::FaceProduct& product = mode.products[mode.count];
            product.dest_row = static_cast<uint8_t>(mode.count++ * numerics::kFaceSide);
            for (unsigned k = 0; k < mode.depth; ++k) {
                product.a_faces[k] =
                    static_cast<uint8_t>(setup.transpose ? column * 2 + k : k * second.across + column);
                product.b_faces[k] = static_cast<uint8_t>(row * first.across + k);
            }
        }
    }
    return mode;
}

// Each tile needs its address in DEST, and each run of tiles a new bank for the operand that it keeps. A product that
// keeps neither operand is measured to wait much longer.
Cycles gap_before(const Block& block, Position at) {
    if (block.columns == 1 && block.rows == 1) {
        return timing::kMatmulGap.cycles;
    }
    return timing::kTensixInstruction.cycles * (block.starts_run(at) ? 2 : 1);
}

// A macro runs the phases that its init has counted. Without one, the call counts them.
template <bool kMacro>
[[gnu::flatten]] void multiply(CallContext& context) {
    const Block block(context);
    const Engine& engine = started_math(context);
    relies_on(context, block.multiplying(), init_for(context));
    const Position at = position_in(context, block);
    if (!sources_are_full(context)) {
        return;
    }
    const FpuSetup& setup = engine.math.fpu;
    check_shapes(context, setup);
    numerics::ProductMode mode = products_of(setup);
    mode.width = engine.width();
    mode.integers = sources_hold_integers(context);
    mode.phases = kMacro ? setup.phases : block.phases;
    const uint32_t slot = context.argument(8) + at.row * block.columns + at.column;
    prepare_unit(context, gap_before(block, at), 1);
    math_from_sources(context, tensix::FpuProduct{mode, engine.pipeline.math_slot(slot), setup.throttle}, slot);
}

}  // namespace

std::span<const ApiCall> matmul_rows() {
    static constexpr Shares kInit{.unpack = init_matmul_unpacker, .math = init_matmul_math};
    static constexpr Shares kReinit{.unpack = init_matmul_unpacker, .math = reinit_math};
    static constexpr Shares kByMacro{.unpack = unpack_operands, .math = multiply<true>};
    static constexpr Shares kWithoutMacro{.unpack = unpack_operands, .math = multiply<false>};
    static constexpr ApiCall kRows[] = {
        {"matmul_init", &timing::kConfigureCall, kInit, always},
        {"matmul_block_init", &timing::kConfigureCall, kInit, always},
        {"mm_no_mop_init_short", &timing::kConfigureCall, kInit, always},
        {"mm_no_mop_init_short_fidelity", &timing::kConfigureCall, kInit, always},
        {"mm_no_mop_reinit_short", &timing::kConfigureCall, kReinit, always},
        {"mm_no_mop_reinit_short_fidelity", &timing::kConfigureCall, kReinit, always},
        {"mm_uninit", &timing::kFreeCall, {.math = init_unit}, always},
        {"matmul_set_in1_column_stride", &timing::kHandshake, {.unpack = set_column_stride}, always},
        {"matmul_tiles", &timing::kBlockStep, kByMacro, on_held_pages<0, 1>},
        {"matmul_block", &timing::kBlockStep, kByMacro, on_held_pages<0, 1>},
        {"matmul_block_math_dynamic_throttle", &timing::kBlockStep, {.math = multiply<true>}},
        {"matmul_block_no_mop", &timing::kBlockStep, kWithoutMacro, on_held_pages<0, 1>},
        {"matmul_block_no_mop_fidelity", &timing::kBlockStep, kWithoutMacro, on_held_pages<0, 1>},
    };
    return kRows;
}

}  // namespace tensim::calls
