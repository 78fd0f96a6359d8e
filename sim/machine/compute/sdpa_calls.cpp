// SDPA's broadcasts of a column that is taken from DEST and stays in SrcB. They work on tiles of 8 x 32.
#include <fmt/format.h>

#include <vector>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/eltwise_calls.hpp"
#include "sim/machine/compute/tensix_sync_calls.hpp"
#include "sim/tensix/short_column.hpp"

namespace tensim::calls {
namespace {

using numerics::kFaceSide;
using tensix::Arrangement;
using tensix::Engine;
using tensix::kShortRows;
using tensix::Move;
using tensix::MoveKind;
using tensix::MoveToSource;
using tensix::Source;
using tensix::TileOp;

constexpr uint32_t kSlotRows = 64;
constexpr std::string_view kPostamble = "sdpa_bcast_col_reuse_postamble";
constexpr std::string_view kPairInit = "sdpa_bcast_col_reuse_tiles_init";
constexpr std::string_view kInPlaceInit = "sdpa_bcast_col_srca_srcb_reuse_tiles_init";

// Inits and tile calls start with a CB or a row of DEST, the form, and the number of tiles.
Operation computing(std::string_view family, const CallContext& context, uint32_t tiles) {
    const Elementwise form(context.argument(1));
    return {family, tiles << 3 | static_cast<uint32_t>(form.op) << 1 | (form.phases > 1 ? 1U : 0U)};
}

// A sum or a product of low fidelity has its number of tiles in the init's program.
Operation pair_math(const CallContext& context) {
    return computing("two columns", context, Elementwise(context.argument(1)).phases > 1 ? 0 : context.argument(2));
}

Operation pair_unpacking(const CallContext& context) { return {"two columns", context.argument(2)}; }
Operation in_place_math(const CallContext& context) { return computing("column in place", context, 0); }

void require_narrow_dest(const CallContext& context) {
    if (engine_of(context).config.fp32_dest_acc_en) {
        refuse(context, "with fp32_dest_acc_en");
    }
}

void program(const CallContext& context, Operation operation) {
    const tensix::FaceGrid faces = grid_of(context, context.argument(0));
    if (faces.rows != kShortRows || faces.across != 2) {
        refuse(context, "on tiles that are not 8 x 32");
    }
    require_narrow_dest(context);
    engine_of(context).math.fpu = {.faces = faces, .phases = Elementwise(context.argument(1)).phases};
    programs(context, operation);
}

tensix::FpuBinary with_column(const CallContext& context, uint32_t slot, uint32_t first_row) {
    const Engine& engine = engine_of(context);
    tensix::FpuBinary op = elementwise_op(context, Elementwise(context.argument(1)), engine.math.fpu, slot);
    if (op.input != tensix::FpuInput::Floats) {
        refuse(context, "on integers");
    }
    if (engine.math.keep_denormals) {  // These inits leave that as a copy's init has set it.
        op.input = tensix::FpuInput::FloatsKeepingDenormals;
    }
    take_short_column(op, first_row);
    return op;
}

tensix::ClearDest clear_all(const Engine& engine) {
    return {engine.pipeline.math_slot(0), dest_capacity(engine.config)};
}

Move whole_faces(const Engine& engine, uint32_t slot, Source source, uint32_t faces) {
    return {engine.pipeline.math_slot(slot), engine.width(), true, MoveKind::Whole, source, Arrangement::Same, faces};
}

void hand_over_sources(CallContext& context) { unpack(context, {}); }

// Two rows of tiles, each with its own column. The init's last argument asks for two tiles in each slot.
void init_pair_unpacker(CallContext& context) { program_unpacker(context, pair_unpacking(context)); }

void init_pair_math(CallContext& context) {
    if (context.argument(3) != 0) {
        refuse(context, "with dense tiles");
    }
    program(context, pair_math(context));
}

void hold_source(CallContext& context) {
    check_uninits(context);
    if (!engine_of(context).pipeline.sources_full()) {
        owe_uninit(context, kPostamble);
    }
    unpack(context, {});
}

void release_source(CallContext& context) {
    std::string_view& owed = engine_of(context).unpack.owed_uninit;
    owed = owed == kPostamble ? std::string_view{} : owed;
}

// The columns of slots 0 and 1 go to faces 0 and 1 of SrcB. Only whole slots move there, so they meet in slot 1 first.
void take_two_columns(CallContext& context) {
    const Engine& engine = started_math(context);
    require_narrow_dest(context);
    if (!sources_are_full(context)) {
        return;
    }
    const tensix::DestSlot second = engine.pipeline.math_slot(1);
    std::vector<TileOp> ops{
        MoveToSource{second, Source::A, false},
        MoveToSource{engine.pipeline.math_slot(0), Source::B, false},
        Move{second, engine.width(), true, MoveKind::Whole, std::nullopt, Arrangement::Column, 2},
        whole_faces(engine, 1, Source::B, 1),
        MoveToSource{second, Source::B, false},
        whole_faces(engine, 1, Source::A, 2),
    };
    if (context.argument(0) != 0) {
        ops.emplace_back(clear_all(engine));
    }
    math_from_sources(context, ops, 1);
}

// Further arguments: the tile, the slot, and which of the two columns it takes.
void unpack_pair_tile(CallContext& context) {
    const uint32_t cb = context.argument(0);
    check_uninits(context, kPostamble);
    if (engine_of(context).unpack.owed_uninit.empty()) {
        throw KernelFault(kind::kWrongInit, fmt::format("{} runs with no columns in SrcB", context.call.name),
                          "call `sdpa_bcast_col_reuse_preamble` first");
    }
    relies_on(context, pair_unpacking(context), kPairInit);
    UnpackStep step = conversion_step(context, Source::A, cb, Route::ToSource);
    const TileShape shape{kShortRows, p150::kTileSide};
    if (step.operand.format != TileFormat{DataFormat::Bfloat16, shape} ||
        engine_of(context).unpack.shapes[0] != shape) {
        refuse(context, "unless the CB and the unpacker have 8 x 32 tiles of bfloat16");
    }
    locate(context, Access::Read, front_address(context, cb, context.argument(3)), step.op.from);
    unpack(context, {step});
}

void compute_pair_tile(CallContext& context) {
    started_math(context);
    if (sources_are_full(context)) {
        relies_on(context, pair_math(context), kPairInit);
        const uint32_t slot = context.argument(4);
        math_from_sources(context, with_column(context, slot, context.argument(5) != 0 ? kFaceSide : 0), slot);
    }
}

// Tiles that lie in DEST one after another, in 16 rows each. The init's last argument keeps the old address modes.
void init_in_place(CallContext& context) {
    if (context.argument(3) != 0) {
        refuse(context, "with skip_addrmod");
    }
    program(context, in_place_math(context));
}

// Arguments: the column's first row, and whether to clear DEST. The sources stay with math until the tile call.
void take_column(CallContext& context) {
    Engine& engine = started_math(context);
    const uint32_t row = context.argument(0);
    require_narrow_dest(context);
    if (row % 4 != 0 || row % kSlotRows + kShortRows > kSlotRows) {
        refuse(context, fmt::format("from row {} of DEST", row));
    }
    if (!sources_are_full(context)) {
        return;
    }
    engine.unpack.loaded.b_row = static_cast<uint8_t>(row % kSlotRows);
    continue_fpu(context, move_to_source(context, row / kSlotRows, Source::B), row / kSlotRows);
    if (context.argument(1) != 0) {
        continue_fpu(context, clear_all(engine), 0);
    }
}

// An operation starts at a slot's first face, so the faces before the first tile are put back from SrcA.
void compute_in_place(CallContext& context) {
    const Engine& engine = started_math(context);
    const uint32_t tiles = context.argument(2);
    if (context.argument(0) % kFaceSide != 0 || tiles == 0 || tiles > p150::kDestTiles * 4) {
        refuse(context, fmt::format("on {} tiles from row {} of DEST", tiles, context.argument(0)));
    }
    if (!sources_are_full(context)) {
        return;
    }
    relies_on(context, in_place_math(context), kInPlaceInit);
    const uint32_t first = context.argument(0) / kFaceSide;
    const uint32_t end = first + tiles;
    std::vector<TileOp> ops;
    for (uint32_t slot = first / 4; slot * 4 < end; ++slot) {
        tensix::FpuBinary op = with_column(context, slot, engine.unpack.loaded.b_row);
        op.faces.rows = kFaceSide;
        op.faces.across = 1;
        op.faces.down = static_cast<uint8_t>(std::min(end - slot * 4, 4U));
        ops.insert(ops.end(), {move_to_source(context, slot, Source::A), op});
        if (slot * 4 < first) {
            ops.emplace_back(whole_faces(engine, slot, Source::A, first % 4));
        }
    }
    math_from_sources(context, ops, (end - 1) / 4);
    for (uint32_t signals = std::min(context.argument(3), tiles); signals > 0; --signals) {
        signal_sfpu(context);
    }
}

}  // namespace

std::span<const ApiCall> sdpa_rows() {
    static constexpr Shares kPairInits{.unpack = init_pair_unpacker, .math = init_pair_math};
    static constexpr Shares kPair{.unpack = unpack_pair_tile, .math = compute_pair_tile};
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {kPairInit, &timing::kConfigureCall, kPairInits, always},
        {"sdpa_mul_bcast_col_reuse_tiles_init", &timing::kConfigureCall, kPairInits, always},
        {"sdpa_bcast_col_reuse_preamble", &timing::kTileCall, {.unpack = hold_source, .math = take_two_columns}},
        {kPostamble, &timing::kHandshake, {.unpack = release_source}, always},
        {"sdpa_bcast_col_reuse_tiles", &timing::kBlockStep, kPair},
        {"sdpa_mul_bcast_col_reuse_tiles", &timing::kBlockStep, kPair},
        {kInPlaceInit, &timing::kConfigureCall, {.math = init_in_place}, always},
        {"sdpa_sub_bcast_col_srca_srcb_reuse_tiles_init", &timing::kConfigureCall, {.math = init_in_place}, always},
        {"sdpa_mul_bcast_col_srca_srcb_reuse_tiles_init", &timing::kConfigureCall, {.math = init_in_place}, always},
        {"sdpa_mul_bcast_col_srca_srcb_reuse_tiles_init_fidelity", &timing::kConfigureCall, {.math = init_in_place}, always},
        {"sdpa_bcast_col_srca_srcb_reuse_preamble", &timing::kTileCall, {.unpack = hand_over_sources, .math = take_column}},
        {"sdpa_bcast_col_srca_srcb_reuse_tiles", &timing::kTileCall, {.math = compute_in_place}},
        {"sdpa_sub_bcast_col_srca_srcb_reuse_tiles", &timing::kTileCall, {.math = compute_in_place}},
        {"sdpa_mul_bcast_col_srca_srcb_reuse_tiles", &timing::kTileCall, {.math = compute_in_place}},
        {"sdpa_mul_bcast_col_srca_srcb_reuse_tiles_fidelity", &timing::kTileCall, {.math = compute_in_place}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
