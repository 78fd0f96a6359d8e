// Bringing a tile from a CB into DEST.
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/inits.hpp"
#include "sim/machine/compute/sources.hpp"

namespace tensim::calls {
namespace {

using tensix::Engine;
using tensix::Source;

void init_move(CallContext& context) {
    engine_of(context).math.keep_denormals = true;
    programs(context, {"copy"});
}

void unpack_a(CallContext& context) {
    unpack(context, {unpack_step(context, Source::A, context.argument(0), context.argument(1))});
}

void move_to_dest(CallContext& context) {
    const Engine& engine = started_math(context);
    relies_on(context, {"copy"}, "copy_init");
    const uint32_t slot = context.argument(2);
    const uint32_t cb = context.argument(0);
    DataFormat format = unit_format(context, cb).tile.value_or(TileFormat{}).format;
    if (format == DataFormat::Float32 && (engine.config.unpack_to_dest_fp32 >> cb & 1) != 0) {
        format = DataFormat::UInt32;
    }
    math_from_sources(context,
                      tensix::Move{engine.pipeline.math_slot(slot), engine.width(), engine.math.keep_denormals, format},
                      slot);
}

}  // namespace

std::span<const ApiCall> copy_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"copy_init", &timing::kConfigureCall, {.unpack = init_unit, .math = init_move}, always},
        {"copy_tile", &timing::kTileCall, {.unpack = unpack_a, .math = move_to_dest}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
