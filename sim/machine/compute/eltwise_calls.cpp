// Add, subtract and multiply on the FPU: of two tiles, of a tile and a broadcast, or of a tile and DEST.
#include "sim/machine/compute/eltwise_calls.hpp"

#include <fmt/format.h>

#include <vector>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"

namespace tensim::calls {
namespace {

using tensix::BinaryOp;
using tensix::Broadcast;
using tensix::Engine;
using tensix::Source;

Operation unpacking(const Elementwise& form) {
    const uint32_t reuse = form.from_dest ? 1 + static_cast<uint32_t>(*form.from_dest) : 0;
    return {"elementwise", static_cast<uint32_t>(form.broadcast) | reuse << 2};
}

Operation computing(const Elementwise& form) {
    return {"elementwise",
            unpacking(form).variant | static_cast<uint32_t>(form.op) << 4 | (form.phases > 1 ? 64U : 0U)};
}

std::string_view init_for(const Elementwise& form) {
    static constexpr std::array<std::array<std::string_view, 5>, 3> kNames{{
        {"add_init", "add_bcast_cols_init", "add_bcast_rows_init", "add_bcast_scalar_init", "add_reuse_dest_init"},
        {"sub_init", "sub_bcast_cols_init", "sub_bcast_rows_init", "sub_bcast_scalar_init", "sub_reuse_dest_init"},
        {"mul_init", "mul_bcast_cols_init", "mul_bcast_rows_init", "mul_bcast_scalar_init", "mul_reuse_dest_init"},
    }};
    return kNames[static_cast<size_t>(form.op)][form.from_dest ? 4 : static_cast<size_t>(form.broadcast)];
}

// Arguments: the first CB, the form, and whether sums are added to DEST.
void init_unpacker(CallContext& context) { program_unpacker(context, Elementwise(context.argument(1))); }

void init_math(CallContext& context) {
    program_math(context, Elementwise(context.argument(1)), context.argument(0), context.argument(2) != 0);
}

void init_unpacker_on_request(CallContext& context) {
    if (context.argument(3) != 0) {
        init_unpacker(context);
    }
}

// The card moves SrcB's address by whole rows of a full tile, which would part a block float from its exponents.
uint8_t broadcast_row(const CallContext& context, const TileFormat& tile) {
    const uint32_t row = context.argument(6);
    if (row != 0 &&
        (row >= tile.shape.height || tile.shape.width != p150::kTileSide || facts_of(tile.format).block_float)) {
        refuse(context, fmt::format("with row {} of a {} x {} {} tile", row, tile.shape.height, tile.shape.width,
                                    facts_of(tile.format).name));
    }
    return static_cast<uint8_t>(row);
}

}  // namespace

Elementwise::Elementwise(uint32_t form)
    : op(std::array{BinaryOp::Multiply, BinaryOp::Multiply, BinaryOp::Add, BinaryOp::Subtract}[byte_of(form, 0) % 4]),
      broadcast(static_cast<Broadcast>(byte_of(form, 1) % 4)),
      phases(op == BinaryOp::Multiply ? phases_of(byte_of(form, 3)) : 1) {
    if (byte_of(form, 2) != 0) {
        from_dest = byte_of(form, 2) == 1 ? Source::A : Source::B;
    }
}

void program_unpacker(const CallContext& context, const Elementwise& form) {
    program_unpacker(context, unpacking(form));
}

void program_math(const CallContext& context, const Elementwise& form, uint32_t cb, bool accumulate) {
    program_math(context, computing(form),
                 {.faces = grid_of(context, cb), .phases = form.phases, .accumulate = accumulate},
                 tensix::Mode3::Moves);
}

[[gnu::flatten]] void unpack_elementwise(CallContext& context) {
    if (!sources_are_free(context)) {
        return;
    }
    const Elementwise form(context.argument(5));
    const auto step = [&](Source source) {
        const auto index = static_cast<size_t>(source);
        return unpack_step(context, source, context.argument(index), context.argument(2 + index));
    };
    if (form.from_dest) {
        const UnpackStep other = step(form.from_dest == Source::A ? Source::B : Source::A);
        relies_on(context, unpacking(form), init_for(form));
        unpack(context, {other});
        return;
    }
    const UnpackStep a = step(Source::A);
    const UnpackStep b = step(Source::B);
    relies_on(context, unpacking(form), init_for(form));
    if (form.broadcast == Broadcast::Row) {
        engine_of(context).unpack.loaded.b_row = broadcast_row(context, b.operand.configured);
    }
    unpack(context, {a, b});
}

// The phases of a product add up in DEST, so the first cannot tell old contents apart.
tensix::FpuBinary elementwise_op(const CallContext& context, const Elementwise& form, const tensix::FpuSetup& setup,
                                 uint32_t slot) {
    const Engine& engine = engine_of(context);
    if (setup.faces.down > setup.faces.across &&
        (form.broadcast == Broadcast::Row || form.broadcast == Broadcast::Column)) {
        refuse(context, "on 32 x 16 tiles");
    }
    return {{form.op, engine.width(), setup.accumulate || form.op == BinaryOp::Multiply, setup.phases},
            engine.pipeline.math_slot(slot),
            setup.faces,
            form.broadcast,
            form.broadcast == Broadcast::Row ? engine.unpack.loaded.b_row : uint8_t{0},
            sources_hold_integers(context) ? tensix::FpuInput::Integers : tensix::FpuInput::Floats};
}

[[gnu::flatten]] void compute_elementwise(CallContext& context) {
    const Elementwise form(context.argument(5));
    const Engine& engine = started_math(context);
    if (!sources_are_full(context)) {
        return;
    }
    relies_on(context, computing(form), init_for(form));
    const uint32_t slot = context.argument(4);
    tensix::FpuBinary op = elementwise_op(context, form, engine.math.fpu, slot);
    if (!form.from_dest) {
        math_from_sources(context, op, slot);
        return;
    }
    op.mode.accumulate = op.mode.accumulate && form.op != BinaryOp::Multiply;  // The library clears DEST for a product.
    math_from_sources(context, {move_to_source(context, slot, *form.from_dest), op}, slot);
}

std::span<const ApiCall> eltwise_rows() {
    static const std::vector<ApiCall> rows = [] {
        std::vector<ApiCall> all{{"binary_tiles_init",
                                  &timing::kConfigureCall,
                                  {.unpack = init_unpacker_on_request, .math = init_math},
                                  always}};
        for (const std::string_view name : {"add_init",
                                            "add_reuse_dest_init",
                                            "sub_init",
                                            "sub_reuse_dest_init",
                                            "mul_init",
                                            "mul_reuse_dest_init",
                                            "binary_reuse_dest_init",
                                            "bcast_init",
                                            "add_bcast_rows_init",
                                            "add_bcast_cols_init",
                                            "add_bcast_scalar_init",
                                            "sub_bcast_rows_init",
                                            "sub_bcast_cols_init",
                                            "sub_bcast_scalar_init",
                                            "mul_bcast_rows_init",
                                            "mul_bcast_cols_init",
                                            "mul_bcast_scalar_init",
                                            "deepseek_binary_dest_reuse_add_tiles_init",
                                            "deepseek_mul_bcast_scalar_init",
                                            "deepseek_mul_tiles_bcast_scalar_init_short",
                                            "deepseek_binary_dest_reuse_tiles_init",
                                            "mul_reuse_dest_init_fidelity",
                                            "mul_bcast_scalar_init_fidelity"}) {
            all.push_back({name, &timing::kConfigureCall, {.unpack = init_unpacker, .math = init_math}, always});
        }
        for (const std::string_view name : {"add_tiles",
                                            "add_block",
                                            "add_reuse_dest_tiles",
                                            "sub_tiles",
                                            "sub_block",
                                            "sub_reuse_dest_tiles",
                                            "mul_tiles",
                                            "mul_block",
                                            "mul_reuse_dest_tiles",
                                            "binary_reuse_dest_tiles",
                                            "any_tiles_bcast",
                                            "add_tiles_bcast",
                                            "add_tiles_bcast_rows",
                                            "add_tiles_bcast_cols",
                                            "add_tiles_bcast_scalar",
                                            "sub_tiles_bcast",
                                            "sub_tiles_bcast_rows",
                                            "sub_tiles_bcast_cols",
                                            "sub_tiles_bcast_scalar",
                                            "mul_tiles_bcast",
                                            "mul_tiles_bcast_rows",
                                            "mul_tiles_bcast_cols",
                                            "mul_tiles_bcast_scalar",
                                            "deepseek_binary_dest_reuse_add_tiles",
                                            "deepseek_mul_tiles_bcast_scalar",
                                            "deepseek_binary_dest_reuse_tiles",
                                            "mul_reuse_dest_tiles_fidelity",
                                            "mul_tiles_bcast_scalar_fidelity"}) {
            all.push_back({name,
                           &timing::kTileCall,
                           {.unpack = unpack_elementwise, .math = compute_elementwise},
                           on_held_pages<0, 1>});
        }
        return all;
    }();
    return rows;
}

}  // namespace tensim::calls
