// Bringing a tile from a CB into DEST: as it is, transposed, or with its first row, column or value spread out.
#include <fmt/format.h>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/copying.hpp"
#include "sim/machine/compute/inits.hpp"

namespace tensim::calls {
namespace {

using tensix::Arrangement;
using tensix::DestWidth;
using tensix::Engine;
using tensix::Move;
using tensix::MoveKind;
using tensix::Source;

constexpr std::string_view kSpread = "unary_bcast";

// Only a tile of four faces has any to swap.
Arrangement transposition(const CallContext& context, uint32_t cb, bool of_faces, bool within_faces) {
    if (of_faces && tensix::faces_of(shape_of(context, cb)).count == 4) {
        return within_faces ? Arrangement::Transpose : Arrangement::SwapFaces;
    }
    return within_faces ? Arrangement::WithinFaces : Arrangement::Same;
}

void init_copy_unpacker(CallContext& context) {
    const uint32_t cb = context.argument(0);
    const bool within_faces = (context.argument(2) & 1) != 0;
    if (within_faces && unpacks_to_dest(context, cb)) {
        refuse(context, "with a transpose within faces, of a CB that is unpacked straight to DEST");
    }
    program_copy_unpacker(context, kCopy, cb, transposition(context, cb, context.argument(1) != 0, within_faces));
}

void init_copy_math(CallContext& context) {
    program_copy_math(context, {kCopy}, context.argument(0));
    engine_of(context).math.keep_denormals = true;
}

// The arguments of a tile call are the CB, the tile and the slot.
[[gnu::flatten]] void unpack_copy(CallContext& context) {
    if (sources_are_free(context)) {
        unpack_for_copy(context, kCopy, "copy_init", context.argument(0), context.argument(1));
    }
}

[[gnu::flatten]] void move_copy(CallContext& context) {
    const uint32_t slot = context.argument(2);
    started_math(context);
    if (sources_are_full(context)) {
        math_from_sources(context, copy_move(context, {kCopy}, "copy_init", context.argument(0), slot), slot);
    }
}

// It brings its own instructions, and leaves the unpacker reading whole tiles where a copy reads faces.
void unpack_custom(CallContext& context) {
    const uint32_t cb = context.argument(0);
    const UnpackStep step = unpack_step(context, Source::A, cb, context.argument(1));
    if (step.operand.format.shape != TileShape{} ||
        (step.op.width == DestWidth::Bits32 && step.operand.format.format != DataFormat::Float32)) {
        refuse(context, "on short tiles, or into 32-bit DEST from anything but float32");
    }
    programs(context, {});
    unpack(context, {step});
}

void move_custom(CallContext& context) {
    const Engine& engine = started_math(context);
    const uint32_t slot = context.argument(2);
    math_from_sources(context, Move{engine.pipeline.math_slot(slot), engine.width(), engine.math.keep_denormals}, slot);
}

Operation transposing_dest(bool wide) { return {"transpose_dest", wide ? 1U : 0U}; }

// On its way straight to DEST a tile can only have its faces swapped. Math does the rest.
Arrangement unpacker_transposition(const CallContext& context, uint32_t cb) {
    return transposition(context, cb, true, !unpacks_to_dest(context, cb));
}

void init_transpose_unpacker(CallContext& context) {
    program_copy_unpacker(context, kTranspose, context.argument(0),
                          unpacker_transposition(context, context.argument(0)));
}

void init_transpose_math(CallContext& context) {
    const uint32_t cb = context.argument(0);
    program_copy_math(context, {kCopy}, cb);
    if (unpacks_to_dest(context, cb)) {
        programs(context, transposing_dest(true), tensix::Mode3::Moves);
    }
}

// A `copy_init` that transposes serves as well.
void unpack_transposed(CallContext& context) {
    const uint32_t cb = context.argument(0);
    const tensix::CopySetup& setup = engine_of(context).unpack.copy;
    const bool by_copy_init = setup.family == kCopy && setup.arrangement == unpacker_transposition(context, cb);
    unpack_for_copy(context, by_copy_init ? kCopy : kTranspose, "transpose_init", cb, context.argument(1));
}

Move move_within_dest(const CallContext& context, uint32_t slot, MoveKind kind, Arrangement arrangement) {
    const Engine& engine = started_math(context);
    return {engine.pipeline.math_slot(slot), engine.width(), true, kind, std::nullopt, arrangement};
}

void move_transposed(CallContext& context) {
    const uint32_t slot = context.argument(2);
    const Move move = copy_move(context, {kCopy}, "transpose_init", context.argument(0), slot);
    if (move.kind != MoveKind::Whole) {
        math_from_sources(context, move, slot);
    } else if (sources_are_full(context)) {
        relies_on(context, transposing_dest(true), "transpose_init");
        engine_of(context).math.keep_denormals = true;
        math_from_sources(context, {move, move_within_dest(context, slot, move.kind, Arrangement::WithinFaces)}, slot);
    }
}

// The arguments are whether the values have 32 bits, whether faces are swapped, and the slot.
// Only the call says whether faces are swapped, and 16-bit faces always are.
void init_transpose_dest(CallContext& context) {
    programs(context, transposing_dest(context.argument(0) != 0), tensix::Mode3::Moves);
}

void unpack_nothing(CallContext& context) { unpack(context, {}); }

void transpose_dest(CallContext& context) {
    const bool wide = context.argument(0) != 0;
    const bool of_faces = context.argument(1) != 0 || !wide;
    const uint32_t slot = context.argument(2);
    const Move move = move_within_dest(context, slot, wide ? MoveKind::Whole : MoveKind::Plain,
                                       of_faces ? Arrangement::Transpose : Arrangement::WithinFaces);
    tensix::MathState& math = engine_of(context).math;
    const bool through_tf32 = !wide && format_of(context, math.formats[0].cb) == DataFormat::Float32 &&
                              format_of(context, math.formats[1].cb) == DataFormat::Float32 &&
                              !unpacks_to_dest(context, math.formats[0].cb) &&
                              !unpacks_to_dest(context, math.formats[1].cb);
    if (wide != (move.width == DestWidth::Bits32) && !through_tf32) {
        refuse(context, "with an is_32bit other than the kernel's fp32_dest_acc_en");
    }
    if (sources_are_full(context)) {
        relies_on(context, transposing_dest(wide), "transpose_dest_init");
        math.keep_denormals = true;
        math_from_sources(context, move, slot);
    }
}

// The arguments are the CB, the tile, the slot and a `BroadcastType`. An init has only the first and the last.
Arrangement spread_of(const CallContext& context) {
    constexpr std::array kSpreads{Arrangement::Same, Arrangement::Column, Arrangement::Row, Arrangement::Scalar};
    return kSpreads[context.argument(3) % kSpreads.size()];
}

Operation spreading(const CallContext& context) {
    const uint32_t cb = context.argument(0);
    return {kSpread, context.argument(3) << 2 | (unpacks_to_dest(context, cb) ? 2U : 0U) |
                         (format_of(context, cb) == DataFormat::UInt16 ? 1U : 0U)};
}

void init_spread_unpacker(CallContext& context) {
    if (spread_of(context) == Arrangement::Same) {
        program_copy_unpacker(context, kCopy, context.argument(0));
    } else {
        programs(context, spreading(context));
    }
}

void init_spread_math(CallContext& context) {
    program_copy_math(context, spread_of(context) == Arrangement::Same ? Operation{kCopy} : spreading(context),
                      context.argument(0));
}

void unpack_spread(CallContext& context) {
    const uint32_t cb = context.argument(0);
    if (spread_of(context) == Arrangement::Same) {
        unpack_for_copy(context, kCopy, "unary_bcast_init", cb, context.argument(1));
        return;
    }
    const Source source = unpacks_to_dest(context, cb) ? Source::A : Source::B;
    const UnpackStep step = unpack_step(context, source, cb, context.argument(1), Route::ToDestIfWide);
    if (step.operand.format.shape.width != p150::kTileSide) {
        refuse(context, "on tiles that are 16 wide");
    }
    relies_on(context, spreading(context), "unary_bcast_init");
    unpack(context, {step});
}

void move_spread(CallContext& context) {
    Engine& engine = started_math(context);
    const uint32_t cb = context.argument(0);
    const uint32_t slot = context.argument(2);
    const Arrangement spread = spread_of(context);
    if (spread == Arrangement::Same) {
        math_from_sources(context, copy_move(context, {kCopy}, "unary_bcast_init", cb, slot), slot);
        return;
    }
    if (!sources_are_full(context)) {
        return;
    }
    relies_on(context, spreading(context), "unary_bcast_init");
    const DataFormat format = format_of(context, cb);
    const bool wide = engine.width() == DestWidth::Bits32;
    engine.math.keep_denormals |= unpacks_to_dest(context, cb) || (wide && format == DataFormat::UInt16);
    Move move{engine.pipeline.math_slot(slot),
              engine.width(),
              engine.math.keep_denormals,
              MoveKind::Plain,
              Source::B,
              spread};
    move.faces = spread == Arrangement::Column ? 4 : tensix::faces_of(shape_of(context, cb)).count;
    if (unpacks_to_dest(context, cb)) {
        note_unverified(context, "has not been compared with ttsim on a CB that is unpacked straight to DEST");
        move.kind = MoveKind::Whole;
        move.source = Source::A;
    } else if (spread != Arrangement::Row && format != DataFormat::UInt16) {
        move.kind = sum_kind(context, cb);
    } else if (wide && format != DataFormat::Float32 && format != DataFormat::UInt16) {
        refuse(context, fmt::format("of a row of {} into 32-bit DEST", facts_of(format).name));
    }
    math_from_sources(context, move, slot);
}

}  // namespace

std::span<const ApiCall> copy_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"copy_init", &timing::kConfigureCall, {.unpack = init_copy_unpacker, .math = init_copy_math}, always},
        {"copy_tile", &timing::kTileCall, {.unpack = unpack_copy, .math = move_copy}, on_held_pages<0>},
        {"copy_block", &timing::kTileCall, {.unpack = unpack_copy, .math = move_copy}, on_held_pages<0>},
        {"dummy_unpack", &timing::kHandshake, {.unpack = init_unit}, always},
        {"copy_tile_custom", &timing::kTileCall, {.unpack = unpack_custom, .math = move_custom}},
        {"transpose_init", &timing::kConfigureCall, {.unpack = init_transpose_unpacker, .math = init_transpose_math}, always},
        {"transpose_tile", &timing::kTileCall, {.unpack = unpack_transposed, .math = move_transposed}, on_held_pages<0>},
        {"transpose_block", &timing::kTileCall, {.unpack = unpack_transposed, .math = move_transposed}, on_held_pages<0>},
        {"transpose_dest_init", &timing::kConfigureCall, {.math = init_transpose_dest}, always},
        {"transpose_dest", &timing::kTileCall, {.unpack = unpack_nothing, .math = transpose_dest}},
        {"unary_bcast_init", &timing::kConfigureCall, {.unpack = init_spread_unpacker, .math = init_spread_math}, always},
        {"unary_bcast", &timing::kTileCall, {.unpack = unpack_spread, .math = move_spread}, on_held_pages<0>},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
