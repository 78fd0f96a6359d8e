// The experimental calls that keep one operand in SrcB for a row of tiles, or reduce what is already in DEST.
// Their stubs make one call for each tile or stage.
#include <vector>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/eltwise_calls.hpp"
#include "sim/machine/compute/reduce_calls.hpp"

namespace tensim::calls {
namespace {

using tensix::Engine;
using tensix::FaceGrid;
using tensix::Source;
using tensix::TileOp;

// The unpacker is set up alike for every block broadcast. Math needs no macro, only the right address modes.
constexpr Operation kWholeTiles{"whole tiles"};

void init_block_unpacker(CallContext& context) { program_unpacker(context, kWholeTiles); }
void init_block_math(CallContext& context) { program_math(context, {context.call.name}, {}); }

std::string_view block_init_for(abi::Call call) {
    if (call == "sub_bcast_cols_compensated"_call) {
        return "sub_bcast_cols_compensated_init";
    }
    if (call == "mul_tiles_bcast_scalar_block"_call) {
        return "mul_tiles_bcast_scalar_block_init";
    }
    return call == "mul_tiles_bcast_cols_custom"_call ? "mul_bcast_cols_init_short_custom"
                                                      : "sub_bcast_cols_init_short_custom";
}

// Arguments: the two CBs, their tiles, the slot, the form, and the tile's place in its block.
void unpack_block_tile(CallContext& context) {
    const UnpackStep a = unpack_step(context, Source::A, context.argument(0), context.argument(2));
    relies_on(context, kWholeTiles, block_init_for(context.call.id));
    if (context.argument(6) == 0) {
        unpack(context, {a, unpack_step(context, Source::B, context.argument(1), context.argument(3))});
    } else {
        unpack(context, {a});
    }
}

// Only the plain subtraction looks at its operand's shape.
tensix::FpuBinary block_op(const CallContext& context) {
    const FaceGrid faces = grid_of(context, context.argument(0));
    const bool fits = context.call.id == "sub_tiles_bcast_cols_custom"_call
                          ? faces.rows == numerics::kFaceSide && faces.across == 2
                          : faces == FaceGrid{};
    if (!fits) {
        refuse(context, "on tiles of this shape");
    }
    return elementwise_op(context, Elementwise(context.argument(5)), {.faces = faces}, context.argument(4));
}

template <bool kSetsAddressModes>
void broadcast_block_tile(CallContext& context) {
    if (!sources_are_full(context)) {
        return;
    }
    if constexpr (!kSetsAddressModes) {
        relies_on(context, {block_init_for(context.call.id)}, block_init_for(context.call.id));
    }
    math_from_sources(context, block_op(context), context.argument(4));
}

// DEST starts from the correction in column 16 of SrcB, and gains the difference from the anchor in column 0.
void subtract_compensated(CallContext& context) {
    if (!sources_are_full(context)) {
        return;
    }
    Engine& engine = engine_of(context);
    relies_on(context, {block_init_for(context.call.id)}, block_init_for(context.call.id));
    tensix::FpuBinary difference = block_op(context);
    if (difference.input == tensix::FpuInput::Integers ||
        engine.config.fp32_dest_acc_en != (bits_kept_in(engine, Source::B) == numerics::kTf32Mask)) {
        refuse(context, "with a mean that is narrower than DEST");
    }
    difference.mode.accumulate = true;
    difference.input = tensix::FpuInput::FloatsKeepingDenormals;
    const tensix::Move correction{difference.dest,         engine.width(), true,
                                  tensix::MoveKind::Plain, Source::B,      tensix::Arrangement::MiddleColumn};
    math_from_sources(context, {correction, difference}, context.argument(4));
    restore_zero_flag(engine.math);
}

// A row of tiles with the first value of a slot. Every call starts with the CB, the form and the number of tiles.
constexpr std::string_view kScalarInit = "rmsnorm_bcast_scalar_reuse_tiles_init";

Operation with_dest_scalar(const CallContext& context, bool in_math) {
    const Elementwise form(context.argument(1));
    const uint32_t computes = static_cast<uint32_t>(form.op) << 1 | (form.phases > 1 ? 1U : 0U);
    return {"scalar from DEST", context.argument(2) << 3 | (in_math ? computes : 0)};
}

void init_scalar_unpacker(CallContext& context) {
    program_unpacker(context, with_dest_scalar(context, false), {.transpose = context.argument(3) != 0});
}

void init_scalar_math(CallContext& context) {
    program_math(context, with_dest_scalar(context, true),
                 {.faces = grid_of(context, context.argument(0)), .phases = Elementwise(context.argument(1)).phases});
}

// Further arguments: the tile, the scalar's slot, the result's slot, the tile's place, and whether to clear DEST.
void unpack_for_scalar(CallContext& context) {
    UnpackStep a = unpack_step(context, Source::A, context.argument(0), context.argument(3));
    relies_on(context, with_dest_scalar(context, false), kScalarInit);
    if (engine_of(context).unpack.fpu.transpose) {
        if (context.argument(2) != 1 || a.operand.configured.shape != TileShape{}) {
            refuse(context, "with a transpose of other than one whole tile");
        }
        a.op.arrangement = tensix::Arrangement::Transpose;
    }
    unpack(context, {a});
}

void compute_with_scalar(CallContext& context) {
    if (!sources_are_full(context)) {
        return;
    }
    const Engine& engine = engine_of(context);
    relies_on(context, with_dest_scalar(context, true), kScalarInit);
    std::vector<TileOp> ops;
    if (context.argument(6) == 0) {
        ops.emplace_back(move_to_source(context, context.argument(4), Source::B));
        if (context.argument(7) != 0) {
            ops.emplace_back(tensix::ClearDest{engine.pipeline.math_slot(0), dest_capacity(engine.config)});
        }
    }
    ops.emplace_back(elementwise_op(context, Elementwise(context.argument(1)), engine.math.fpu, context.argument(5)));
    math_from_sources(context, ops, std::max(context.argument(4), context.argument(5)));
}

// The sum of all values in some slots. The stage is argument 7, as kernels/include/tensim/compute/dest_sum.h has it.
// The first two have the arguments of an elementwise call, and the others the CBs of the data and of the output in
// their place, and a fidelity for a form.
enum class Stage : uint8_t { Multiply, ClearAndMultiply, Begin, TakeScaler, Pool, Finish };

Stage stage_of(const CallContext& context) { return static_cast<Stage>(context.argument(7)); }

void init_product_unpacker(CallContext& context) { program_unpacker(context, Elementwise(context.argument(1))); }

void init_product_math(CallContext& context) {
    program_math(context, Elementwise(context.argument(1)), context.argument(0), false);
}

void unpack_for_sum(CallContext& context) {
    if (stage_of(context) < Stage::Begin) {
        unpack_elementwise(context);
    } else if (stage_of(context) == Stage::Begin) {
        unpack(context, {});
    }
}

void pool_slot(const CallContext& context, uint32_t slot, uint8_t phases) {
    const FaceGrid faces = grid_of(context, context.argument(0));
    if (faces.down > faces.across) {
        refuse(context, "on 32 x 16 tiles");
    }
    if (slot != 0) {
        continue_fpu(context, move_to_source(context, slot, Source::A), slot);
    }
    for (uint8_t face = 0; face < static_cast<uint8_t>(faces.count()); ++face) {
        continue_fpu(context, column_sums(context, 0, phases, {0, {face}, {0}}), slot);
    }
}

// The sources stay with math from the beginning to the finish.
void sum_dest(CallContext& context) {
    if (!sources_are_full(context)) {
        return;
    }
    const Engine& engine = engine_of(context);
    const uint32_t slot = context.argument(4);
    const uint8_t phases = phases_of(byte_of(context.argument(5), 0));
    switch (stage_of(context)) {
        case Stage::ClearAndMultiply:
            continue_fpu(context, tensix::ClearDest{engine.pipeline.math_slot(slot), 1}, slot);
            [[fallthrough]];
        case Stage::Multiply: compute_elementwise(context); break;
        case Stage::Begin:
            program_math(context, {"sum of DEST"}, {});
            continue_fpu(context, move_to_source(context, 0, Source::A), 0);
            break;
        case Stage::TakeScaler: continue_fpu(context, move_to_source(context, 0, Source::B), 0); break;
        case Stage::Pool: pool_slot(context, slot, phases); break;
        default: math_from_sources(context, {turn_into_source(engine, 0, 0), column_sums(context, 0, phases, {})}, 0);
    }
}

void mask_sum(CallContext& context) {
    if (stage_of(context) == Stage::Finish) {
        mask_outside(context, Reduction::Dim::Scalar, context.argument(1));
    }
}

}  // namespace

std::span<const ApiCall> fused_rows() {
    static constexpr Shares kBlockInit{.unpack = init_block_unpacker, .math = init_block_math};
    static constexpr Shares kColumns{.unpack = unpack_block_tile, .math = broadcast_block_tile<true>};
    static constexpr Shares kScalarInits{.unpack = init_scalar_unpacker, .math = init_scalar_math};
    static constexpr Shares kScalar{.unpack = unpack_for_scalar, .math = compute_with_scalar};
    static constexpr Shares kProductInit{.unpack = init_product_unpacker, .math = init_product_math};
    static constexpr Shares kSum{.unpack = unpack_for_sum, .math = sum_dest, .pack = mask_sum};
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"sub_bcast_cols_init_short_custom", &timing::kConfigureCall, kBlockInit, always},
        {"mul_bcast_cols_init_short_custom", &timing::kConfigureCall, kBlockInit, always},
        {"mul_tiles_bcast_scalar_block_init", &timing::kConfigureCall, kBlockInit, always},
        {"sub_bcast_cols_compensated_init", &timing::kConfigureCall, kBlockInit, always},
        {"sub_tiles_bcast_cols_custom", &timing::kBlockStep, kColumns},
        {"mul_tiles_bcast_cols_custom", &timing::kBlockStep, kColumns},
        {"mul_tiles_bcast_scalar_block", &timing::kBlockStep, {.unpack = unpack_block_tile, .math = broadcast_block_tile<false>}},
        {"sub_bcast_cols_compensated", &timing::kBlockStep, {.unpack = unpack_block_tile, .math = subtract_compensated}},
        {"rmsnorm_bcast_scalar_reuse_tiles_init", &timing::kConfigureCall, kScalarInits, always},
        {"rmsnorm_bcast_scalar_reuse_tiles_init_fidelity", &timing::kConfigureCall, kScalarInits, always},
        {"rmsnorm_mul_bcast_scalar_reuse_tiles_init", &timing::kConfigureCall, kScalarInits, always},
        {"rmsnorm_bcast_scalar_reuse_tiles", &timing::kBlockStep, kScalar},
        {"rmsnorm_bcast_scalar_reuse_tiles_fidelity", &timing::kBlockStep, kScalar},
        {"rmsnorm_mul_bcast_scalar_reuse_tiles", &timing::kBlockStep, kScalar},
        {"mul_reduce_scalar_init", &timing::kConfigureCall, kProductInit, always},
        {"mul_reduce_scalar_init_fidelity", &timing::kConfigureCall, kProductInit, always},
        {"mul_reduce_scalar_tile", &timing::kTileCall, kSum},
        {"mul_reduce_scalar_tile_fidelity", &timing::kTileCall, kSum},
        {"mul_reduce_scalar_chunked_tile", &timing::kTileCall, kSum},
        {"sum_reduce_scalar_tile", &timing::kTileCall, kSum},
        {"mul_reduce_scalar_uninit", &timing::kConfigureCall, {.pack = clear_mask}, always},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
