#include "sim/machine/compute/copying.hpp"

#include <fmt/format.h>

#include "sim/machine/compute/dest_calls.hpp"
#include "sim/machine/compute/inits.hpp"

namespace tensim::calls {
namespace {

using tensix::DestWidth;
using tensix::Engine;
using tensix::Faces;
using tensix::MoveKind;

Operation unpacking(std::string_view family, Faces faces, bool to_dest) {
    return {family, faces.count << 8 | faces.rows << 1 | (to_dest ? 1 : 0)};
}

// MOVA2D cannot write 32-bit DEST from a 16-bit format, so there the adder does the copying.
MoveKind kind_for(DataFormat format, DestWidth width) {
    if (width == DestWidth::Bits16) {
        return MoveKind::Plain;
    }
    return format == DataFormat::UInt16 ? MoveKind::LowHalf : MoveKind::Sum;
}

}  // namespace

DataFormat format_of(const CallContext& context, uint32_t cb) {
    return unit_format(context, cb).tile.value_or(TileFormat{}).format;
}

void program_copy_unpacker(const CallContext& context, std::string_view family, uint32_t cb,
                           tensix::Arrangement arrangement) {
    const Faces faces = tensix::faces_of(shape_of(context, cb));
    engine_of(context).unpack.copy = {.family = family, .faces = faces.count, .arrangement = arrangement};
    programs(context, unpacking(family, faces, unpacks_to_dest(context, cb)));
}

// An init for more faces than the tile has does no harm.
Operation copy_unpacking(const CallContext& context, std::string_view family, uint32_t cb) {
    Faces faces = tensix::faces_of(shape_of(context, cb));
    faces.count = std::max(faces.count, engine_of(context).unpack.copy.faces);
    return unpacking(family, faces, unpacks_to_dest(context, cb));
}

void unpack_for_copy(const CallContext& context, std::string_view family, std::string_view init, uint32_t cb,
                     uint32_t tile) {
    UnpackStep step = unpack_step(context, tensix::Source::A, cb, tile, Route::ToDestIfWide);
    step.op.arrangement = engine_of(context).unpack.copy.arrangement;
    relies_on(context, copy_unpacking(context, family, cb), init);
    unpack(context, {step});
}

void program_copy_math(const CallContext& context, Operation operation, uint32_t cb) {
    Engine& engine = engine_of(context);
    engine.math.move = kind_for(format_of(context, cb), engine.width());
    programs(context, operation, tensix::Mode3::Stays);
}

MoveKind sum_kind(const CallContext& context, uint32_t cb) {
    const DataFormat format = format_of(context, cb);
    const bool integer = engine_of(context).math.integer;
    if (integer != (format == DataFormat::UInt8)) {
        throw KernelFault(kind::kFormatMismatch,
                          fmt::format("{} uses CB {}, which holds {}, while math is set up for {}", context.call.name,
                                      cb, facts_of(format).name, integer ? "integers" : "floats"),
                          fmt::format("call `reconfig_data_format_srca({})` first", cb));
    }
    return integer ? MoveKind::Integer : MoveKind::Sum;
}

tensix::Move copy_move(const CallContext& context, Operation operation, std::string_view init, uint32_t cb,
                       uint32_t slot) {
    const Engine& engine = started_math(context);
    tensix::Move move{engine.pipeline.math_slot(slot), engine.width(), engine.math.keep_denormals, MoveKind::Whole};
    move.faces = tensix::faces_of(shape_of(context, cb)).count;
    if (unpacks_to_dest(context, cb)) {
        return move;
    }
    move.kind = kind_for(format_of(context, cb), engine.width());
    if (move.kind != engine.math.move) {
        operation.variant = ~operation.variant;  // The init was given a CB that needs another instruction.
    }
    relies_on(context, operation, init);
    if (move.kind == MoveKind::Sum && engine.pipeline.sources_full()) {  // The unpacker has the first say on formats.
        move.kind = sum_kind(context, cb);
    }
    return move;
}

void move_in_batch(CallContext& context, const tensix::Move& move, uint32_t slot, bool first, bool last) {
    if ((first && !dest_is_free(context)) || !sources_are_full(context)) {
        return;
    }
    if (first) {
        acquire_dest(context);
    }
    math_from_sources(context, move, slot);
    if (last) {
        commit_dest(context);
    }
}

}  // namespace tensim::calls
