// Turning row-major bands into tiles. The card shares the reordering between the unpacker and the packer, with nothing
// able to see DEST in between, so here the unpacker does all of it.
#include <fmt/format.h>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/copying.hpp"
#include "sim/machine/compute/dest_calls.hpp"
#include "sim/machine/compute/inits.hpp"
#include "sim/machine/compute/packing.hpp"
#include "sim/machine/compute/reduce_calls.hpp"

namespace tensim::calls {
namespace {

using tensix::DestWidth;
using tensix::Engine;
using tensix::Source;

constexpr std::string_view kTilize = "tilize";
constexpr Operation kFastTilize{"fast_tilize"};

// An init has the first three of these. A block reaches the model as one call for each `tile`.
struct Band {
    explicit Band(const CallContext& context)
        : in(context.argument(0)),
          width(context.argument(1)),
          out(context.argument(2)),
          first_in(context.argument(3)),
          first_out(context.argument(4)),
          tile(context.argument(5)) {}

    uint32_t in;
    uint32_t width;
    uint32_t out;
    uint32_t first_in;
    uint32_t first_out;
    uint32_t tile;
};

// The rows of a band are as far apart as the init said. `first` counts values from the front of the CB.
UnpackStep band_step(const CallContext& context, uint32_t cb, uint32_t first, Route route) {
    UnpackStep step = conversion_step(context, Source::A, cb, route);
    const TileFormat tile = step.operand.format;
    if (facts_of(tile.format).block_float) {
        refuse(context, fmt::format("of {}", facts_of(tile.format).name));
    }
    tensix::Stored& from = step.op.from;
    from.layout = row_major(tensix::faces_of(tile.shape), engine_of(context).unpack.band_tiles * tile.shape.width);
    locate(context, Access::Read,
           byte_address(fifo_of(context, cb).fifo_rd_ptr) + uint64_t{first} * from.value_bits() / 8, from);
    return step;
}

UnpackStep block_step(const CallContext& context, Route route) {
    const Band band(context);
    const TileShape shape = shape_of(context, band.in);
    if (band.width == 0 || shape.width != p150::kTileSide) {
        refuse(context, "on no tiles, or on tiles that are 16 wide");
    }
    const uint32_t column = band.first_in % band.width;
    return band_step(context, band.in, ((band.first_in - column) * shape.height + column + band.tile) * shape.width,
                     route);
}

// The init and the uninit set the format of the register, though not that of L1.
void take_register_format(const CallContext& context, uint32_t cb) {
    auto& unit = engine_of(context).unpack.formats[0];
    if (unit && format_of(context, unit->cb) == format_of(context, cb) && unit->tile) {
        unit = unit_format(context, cb);
    }
}

// The unpacker can tilize 8-bit values alone.
Operation tilize_packing(const CallContext& context, uint32_t in) {
    return format_of(context, in) == DataFormat::UInt8 ? kWholeTiles : Operation{kTilize};
}

void init_unpacker(CallContext& context) {
    const Band band(context);
    engine_of(context).unpack.band_tiles = band.width;
    take_register_format(context, band.in);
    owe_uninit(context, "tilize_uninit");
    program_copy_unpacker(context, kTilize, band.in);
}

void init_math(CallContext& context) { program_copy_math(context, {kTilize}, Band(context).in); }

void init_packer(CallContext& context) {
    const Band band(context);
    const Operation operation = tilize_packing(context, band.in);
    program_packer(context, band.out, operation,
                   operation != kWholeTiles && tensix::faces_of(shape_of(context, band.out)).count > 2);
}

void unpack_block(CallContext& context) {
    const UnpackStep step = block_step(context, Route::ToDestIfWide);
    relies_on(context, copy_unpacking(context, kTilize, step.operand.index), "tilize_init");
    unpack(context, {step});
}

void move_block(CallContext& context) {
    move_in_batch(context, copy_move(context, {kTilize}, "tilize_init", Band(context).in, 0), 0, true, true);
}

void pack_block(CallContext& context) {
    const Band band(context);
    const PackStep step = tile_step(context, 0, band.out);
    relies_on(context, tilize_packing(context, band.in), "tilize_init");
    pack_batch_of_one(context, step, back_address(context, band.out, band.first_out + band.tile));
}

void uninit_unpacker(CallContext& context) {
    const uint32_t cb = context.argument(0);
    take_register_format(context, cb);
    engine_of(context).unpack.shapes[0] = shape_of(context, cb);
    settle_uninit(context);
}

void uninit_packer(CallContext& context) { program_packer(context, context.argument(1), kWholeTiles); }

// The fast path works in 16 bits whatever the width of DEST.
void init_fast_unpacker(CallContext& context) {
    engine_of(context).unpack.band_tiles = Band(context).width;
    owe_uninit(context, "fast_tilize_uninit");
    programs(context, kFastTilize);
}

template <bool kRemaps>
void init_fast_math(CallContext& context) {
    if (!kRemaps || remap_dest(context)) {
        programs(context, kFastTilize);
    }
}

void program_fast_packer(const CallContext& context, uint32_t cb, Operation operation) {
    if (engine_of(context).width() == DestWidth::Bits32) {
        reconfigure_packer(context, cb);
    }
    program_packer(context, cb, operation, operation == kFastTilize);
}

void init_fast_packer(CallContext& context) { program_fast_packer(context, Band(context).out, kFastTilize); }

void check_fast_operand(const CallContext& context, const CbOperand& operand) {
    const DataFormat format = operand.format.format;
    const bool is_float =
        format == DataFormat::Bfloat16 || format == DataFormat::Float32 || facts_of(format).block_float;
    const bool narrow_integer = format == DataFormat::UInt16 && engine_of(context).width() == DestWidth::Bits16;
    if (operand.format.shape != TileShape{} || (!is_float && !narrow_integer)) {
        refuse(context, fmt::format("on {} x {} tiles of {}", operand.format.shape.height, operand.format.shape.width,
                                    facts_of(format).name));
    }
}

void unpack_fast(CallContext& context) {
    const UnpackStep step = block_step(context, Route::ToNarrowSource);
    check_fast_operand(context, step.operand);
    check_uninits(context, "fast_tilize_uninit");
    relies_on(context, kFastTilize, "fast_tilize_init");
    unpack(context, {step});
}

void move_fast(CallContext& context) {
    const Engine& engine = started_math(context);
    relies_on(context, kFastTilize, "fast_tilize_init");
    move_in_batch(context, {engine.pipeline.math_slot(0), DestWidth::Bits16, engine.math.keep_denormals}, 0, true,
                  true);
}

// Tiles follow each other by their size, not by the CB's page size.
void pack_fast(CallContext& context) {
    const Band band(context);
    PackStep step = tile_step(context, 0, band.out);
    check_fast_operand(context, step.operand.value_or(CbOperand{}));
    relies_on(context, kFastTilize, "fast_tilize_init");
    if (step.op.stage.width == DestWidth::Bits32) {
        step.op.stage = {DestWidth::Bits16, numerics::PackRounding::SevenBits, step.op.stage.relu};
    }
    if (dest_is_committed(context)) {
        check_remapped(context, "fast_tilize_init");
        pack_batch_of_one(context, step,
                          back_address(context, band.out, band.first_out) + band.tile * step.op.to.extent());
    }
}

void uninit_fast_unpacker(CallContext& context) { settle_uninit(context); }

void uninit_fast_packer(CallContext& context) { program_fast_packer(context, context.argument(1), kWholeTiles); }

// Pooling: the unpacker tilizes into SrcA with a scaler in SrcB, and math is started by `reduce_tile_math`.
// The init's arguments are the CBs of the data and the scaler, the band's width, and the form of the reduction.
constexpr Operation kPooling{"tilize and reduce"};
constexpr std::string_view kForMaximum = "maximum";

void init_pooling_unpacker(CallContext& context) {
    const Reduction reduction(context.argument(3));
    if (reduction.dim == Reduction::Dim::Row) {
        refuse(context, "for REDUCE_ROW");
    }
    tensix::UnpackState& state = engine_of(context).unpack;
    state.band_tiles = context.argument(2);
    state.copy.family = reduction.max ? kForMaximum : std::string_view{};
    programs(context, kPooling);
}

// Alone, the unpacker's init leaves the reduction as it is.
void change_pooling_band(CallContext& context) {
    engine_of(context).unpack.band_tiles = context.argument(2);
    programs(context, kPooling);
}

void init_pooling_math(CallContext& context) {
    program_reduction(context, Reduction(context.argument(3)), grid_of(context, context.argument(0)));
}

// The arguments are the two CBs, the band's width, the scaler's tile, whether every face takes the scaler's first,
// whether the rows below short faces are filled with the lowest value or with zero, and the tile.
void unpack_for_pooling(CallContext& context) {
    check_uninits(context);
    relies_on(context, kPooling, "tilizeA_B_reduce_init");
    const TileShape shape = shape_of(context, context.argument(0));
    const bool lowest = context.argument(5) != 0;
    const bool maximum = engine_of(context).unpack.copy.family == kForMaximum;
    if (shape.height < p150::kFaceSide && (lowest != maximum || (!lowest && context.argument(6) == 0))) {
        refuse(context, "on short faces that are not filled up with values that the reduction ignores");
    }
    if (shape.height > shape.width ||
        (shape.height == p150::kTileSide && context.argument(2) != engine_of(context).unpack.band_tiles)) {
        refuse(context, "on tiles of 32 x 16, or with another block than the init's");
    }
    const UnpackStep data =
        band_step(context, context.argument(0), context.argument(7) * p150::kTileSide, Route::ToSource);
    UnpackStep scaler = unpack_step(context, Source::B, context.argument(1), context.argument(3));
    tensix::Layout& layout = scaler.op.from.layout;
    if (context.argument(4) != 0) {
        layout = {.rows = layout.rows, .across_stride = 0, .down_stride = 0};
    }
    unpack(context, {data, scaler});
}

void uninit_pooling(CallContext& context) {
    take_register_format(context, context.argument(0));
    programs(context, {});
}

}  // namespace

std::span<const ApiCall> tilize_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"tilize_init", &timing::kConfigureCall, {.unpack = init_unpacker, .math = init_math, .pack = init_packer}, always},
        {"tilize_block", &timing::kTileCall, {.unpack = unpack_block, .math = move_block, .pack = pack_block}},
        {"tilize_uninit", &timing::kConfigureCall, {.unpack = uninit_unpacker, .pack = uninit_packer}, always},
        {"fast_tilize_init", &timing::kConfigureCall, {.unpack = init_fast_unpacker, .math = init_fast_math<true>, .pack = init_fast_packer}},
        {"fast_tilize_init_skip_remap", &timing::kConfigureCall, {.unpack = init_fast_unpacker, .math = init_fast_math<false>, .pack = init_fast_packer}, always},
        {"fast_tilize_block", &timing::kHandshake, {.unpack = unpack_fast, .math = move_fast, .pack = pack_fast}},
        {"fast_tilize_uninit", &timing::kConfigureCall, {.unpack = uninit_fast_unpacker, .pack = uninit_fast_packer}, always},
        {"tilizeA_B_reduce_init", &timing::kConfigureCall, {.unpack = init_pooling_unpacker, .math = init_pooling_math}, always},
        {"llk_unpack_tilizeA_B_init", &timing::kConfigureCall, {.unpack = change_pooling_band}, always},
        {"unpack_tilizeA_B_block", &timing::kTileCall, {.unpack = unpack_for_pooling}},
        {"unpack_tilizeA_B_uninit", &timing::kConfigureCall, {.unpack = uninit_pooling}, always},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
