// Turning tiles into row-major bands. Here the packer always does the reordering, even where the card's unpacker does.
#include <fmt/format.h>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/copying.hpp"
#include "sim/machine/compute/dest_calls.hpp"
#include "sim/machine/compute/inits.hpp"
#include "sim/machine/compute/packing.hpp"

namespace tensim::calls {
namespace {

using tensix::BandSetup;
using tensix::Engine;
using tensix::Faces;
using tensix::kRowLanes;
using tensix::Source;

constexpr uint32_t kMostBlockTiles = 16;
constexpr Operation kUnpackerUntilize{"untilize"};

// The init turns the width of the band into bytes.
Operation packer_untilize(const CallContext& context, uint32_t cb) {
    return {"pack_untilize", facts_of(format_of(context, cb)).value_bits};
}

uint32_t value_bytes(const CallContext& context, uint32_t cb) {
    return facts_of(format_of(context, cb)).value_bits / 8;
}

// An init's arguments are the output CB, the tiles in a block and in the band, the columns of a narrow row or 0,
// whether slots are dense, and then either the input CB or the rows and the number of the faces.
void program_band(const CallContext& context, Faces faces) {
    const uint32_t cb = context.argument(0);
    const BandSetup band{faces, context.argument(1), context.argument(2), context.argument(3),
                         context.argument(4) != 0};
    if (band.block_tiles == 0 || band.block_tiles > kMostBlockTiles || (band.dense && faces.count != 2)) {
        refuse(context, "with this block of tiles");
    }
    if (band.narrow_columns > kRowLanes || band.narrow_columns * value_bytes(context, cb) % p150::kL1Alignment != 0) {
        refuse(context, fmt::format("with rows of {} values", band.narrow_columns));
    }
    if (band.narrow_columns % (kRowLanes / 2) != 0) {
        note_unverified(context, "has not been compared with ttsim on narrow rows of other than 8 or 16 values");
    }
    program_packer(context, cb, packer_untilize(context, cb), faces.count > 2 || band.narrow_columns != 0);
    engine_of(context).pack.band = band;
}

void init_packer(CallContext& context) {
    reconfigure_packer(context, context.argument(0));
    program_band(context, tensix::faces_of(shape_of(context, context.argument(0))));
}

Faces given_faces(const CallContext& context, uint32_t rows, uint32_t count) {
    if (rows == 0 || rows > p150::kFaceSide || (count != 1 && count != 2 && (count != 4 || rows != p150::kFaceSide))) {
        refuse(context, fmt::format("with {} faces of {} rows", count, rows));
    }
    return {count, rows};
}

void init_custom_packer(CallContext& context) {
    const Faces faces = given_faces(context, context.argument(5), context.argument(6));
    configure_packer(context, context.argument(0), shape_of(context, context.argument(0)));
    program_band(context, faces);
}

void init_unpacker(CallContext& context) { program_copy_unpacker(context, kCopy, context.argument(5)); }

template <bool kRemaps>
void init_math(CallContext& context) {
    if (!kRemaps || remap_dest(context)) {
        program_copy_math(context, {kCopy}, context.argument(5));
    }
}

void remap_if_asked(CallContext& context) {
    if (context.argument(5) != 0) {
        remap_dest(context);
    }
}

// The arguments are the output CB, the tiles in a block and in the band, which block and which band this is,
// and the first slot. They say only where the block starts: its size and its strides are the init's.
void pack_block(const CallContext& context, Faces faces, std::string_view init) {
    const uint32_t cb = context.argument(0);
    const BandSetup& band = engine_of(context).pack.band;
    operand_of(context, cb, engine_of(context).pack.format);
    relies_on(context, packer_untilize(context, cb), init);
    check_remapped(context, init);
    const uint32_t across = band.narrow_columns != 0 ? 1 : std::min(band.faces.count, 2U);
    const uint32_t columns = band.narrow_columns != 0 ? band.narrow_columns : kRowLanes;
    tensix::Layout layout = tensix::row_major({faces.count, band.faces.rows}, band.band_tiles * across * columns);
    layout.across = across;
    layout.columns = columns;
    const uint32_t block_start = context.argument(3) * context.argument(1) * std::min(faces.count, 2U) * kRowLanes;
    const uint32_t rows = band.faces.rows * (band.faces.count > 2 ? 2 : 1);
    address_packer(context);
    prepare_unit(context, timing::kUntilizeBandRow.cycles * rows, 1);
    for (uint32_t tile = 0; tile < band.block_tiles; ++tile) {
        layout.first_lane = band.dense ? tile % 2 * 2 * tensix::kFaceLanes : 0;
        layout.down = band.dense ? 1 : layout.down;
        const uint32_t column = tile * across * columns;
        PackStep step = rows_step(context, context.argument(5) + (band.dense ? tile / 2 : tile), cb, layout, column);
        step.least = timing::kUntilizeRow.cycles * rows;
        pack(context, step,
             back_address(context, cb, context.argument(4) * context.argument(2)) +
                 (uint64_t{block_start} + column) * value_bytes(context, cb));
    }
}

Faces output_faces(const CallContext& context) { return tensix::faces_of(shape_of(context, context.argument(0))); }

void pack_from_dest(CallContext& context) { pack_block(context, output_faces(context), "pack_untilize_dest_init"); }

void pack_custom(CallContext& context) {
    pack_block(context, given_faces(context, context.argument(6), context.argument(7)),
               "custom_pack_untilize_dest_init");
}

// With the copy included, there is a call for each tile. Two more arguments give the input CB and the tile.
bool is_last_tile(const CallContext& context) { return context.argument(7) + 1 == context.argument(1); }

void unpack_tile(CallContext& context) {
    unpack_for_copy(context, kCopy, "pack_untilize_init", context.argument(6), context.argument(7));
}

void move_tile(CallContext& context) {
    const uint32_t slot = context.argument(7);
    move_in_batch(context, copy_move(context, {kCopy}, "pack_untilize_init", context.argument(6), slot), slot,
                  slot == 0, is_last_tile(context));
}

void pack_after_last_tile(CallContext& context) {
    if (is_last_tile(context) && dest_is_committed(context)) {
        wait_for_dest(context);
        pack_block(context, output_faces(context), "pack_untilize_init");
        release_dest(context);
    }
}

void uninit_packer(CallContext& context) {
    reconfigure_packer(context, context.argument(0));
    program_packer(context, context.argument(0), kWholeTiles);
}

// The other two ways take the input CB, its tile, the output CB, the band's width, the tile's place in the band, the
// slot, and the tile of the output at which the band starts. They need whole tiles that follow each other closely.
void check_dense(const CallContext& context, const CbOperand& operand) {
    if (operand.format.shape != TileShape{} ||
        byte_address(fifo_of(context, operand.index).fifo_page_size) != tile_bytes(operand.format)) {
        refuse(context, "on a CB whose pages are not tiles of 32 x 32");
    }
}

PackStep band_step(const CallContext& context) {
    const uint32_t width = context.argument(3) * p150::kTileSide;
    const PackStep step = rows_step(context, context.argument(5), context.argument(2), row_major(Faces{}, width), 0);
    check_dense(context, step.operand.value_or(CbOperand{}));
    if (step.op.kept != tensix::KeptLanes{}) {
        refuse(context, "under the edge mask of a reduction");
    }
    return step;
}

uint64_t offset_in_band(const CallContext& context) {
    return uint64_t{context.argument(4)} * p150::kTileSide * value_bytes(context, context.argument(2));
}

void init_old_unpacker(CallContext& context) {
    owe_uninit(context, "untilize_uninit");
    programs(context, kUnpackerUntilize);
}

void init_old_math(CallContext& context) { program_copy_math(context, {kCopy}, context.argument(0)); }

void unpack_old(CallContext& context) {
    UnpackStep step = conversion_step(context, Source::A, context.argument(0), Route::ToSource);
    check_dense(context, step.operand);
    check_uninits(context, "untilize_uninit");
    relies_on(context, kUnpackerUntilize, "untilize_init");
    locate(context, Access::Read, front_address(context, context.argument(0), context.argument(1)), step.op.from);
    step.least = timing::kUnpackUntilize.cycles;
    unpack(context, {step});
}

void move_old(CallContext& context) {
    const uint32_t slot = context.argument(5);
    move_in_batch(context, copy_move(context, {kCopy}, "untilize_init", context.argument(0), slot), slot, true, true);
}

void pack_old(CallContext& context) {
    const uint32_t cb = context.argument(2);
    const PackStep step = band_step(context);
    relies_on(context, kWholeTiles, "pack_init");
    if (pack_batch_of_one(context, step, next_tile_address(context, cb) + offset_in_band(context)) &&
        context.argument(4) + 1 == context.argument(3)) {
        advance_tiles(context, cb, context.argument(3));
    }
}

void uninit_old_unpacker(CallContext& context) {
    engine_of(context).unpack.shapes[0] = {};
    settle_uninit(context);
}

// The fast init starts the handshake afresh. Its arguments are the input CB, the output CB and the band's width.
Operation fast_untilize(uint32_t width) { return {"fast_untilize", width}; }

void init_fast_unpacker(CallContext& context) { programs(context, fast_untilize(context.argument(2))); }

template <bool kRemaps>
void init_fast_math(CallContext& context) {
    if (kRemaps ? remap_dest(context) : dest_is_drained(context)) {
        engine_of(context).pipeline.restart_math();
    }
}

void init_fast_packer(CallContext& context) {
    engine_of(context).pipeline.restart_pack();
    reconfigure_packer(context, context.argument(1));
    program_packer(context, context.argument(1), fast_untilize(context.argument(2)), true);
}

void unpack_fast(CallContext& context) {
    const UnpackStep step = unpack_step(context, Source::A, context.argument(0), context.argument(1));
    check_dense(context, step.operand);
    const DataFormat format = step.operand.format.format;
    if (format == DataFormat::UInt8 || (format == DataFormat::UInt16 && step.op.width == tensix::DestWidth::Bits32)) {
        refuse(context, fmt::format("of {} through 32-bit DEST", facts_of(format).name));
    }
    relies_on(context, fast_untilize(context.argument(3)), "fast_untilize_init");
    unpack(context, {step});
}

void move_fast(CallContext& context) {
    const Engine& engine = started_math(context);
    tensix::Move move{engine.pipeline.math_slot(0), engine.width(), engine.math.keep_denormals};
    if (move.width == tensix::DestWidth::Bits32 && engine.pipeline.sources_full()) {
        move.kind = sum_kind(context, context.argument(0));
    }
    move_in_batch(context, move, 0, true, true);
}

void pack_fast(CallContext& context) {
    const PackStep step = band_step(context);
    relies_on(context, fast_untilize(context.argument(3)), "fast_untilize_init");
    if (dest_is_committed(context)) {
        check_remapped(context, "fast_untilize_init");
        pack_batch_of_one(context, step,
                          back_address(context, context.argument(2), context.argument(6)) + offset_in_band(context));
    }
}

}  // namespace

std::span<const ApiCall> untilize_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"pack_untilize_init", &timing::kConfigureCall, {.unpack = init_unpacker, .math = init_math<true>, .pack = init_packer}},
        {"pack_untilize_init_skip_remap", &timing::kConfigureCall, {.unpack = init_unpacker, .math = init_math<false>, .pack = init_packer}, always},
        {"pack_untilize_block", &timing::kTileCall, {.unpack = unpack_tile, .math = move_tile, .pack = pack_after_last_tile}},
        {"pack_untilize_dest_init", &timing::kConfigureCall, {.math = remap_if_asked, .pack = init_packer}},
        {"pack_untilize_dest", &timing::kTileCall, {.pack = pack_from_dest}},
        {"pack_untilize_uninit", &timing::kConfigureCall, {.pack = uninit_packer}, always},
        {"custom_pack_untilize_dest_init", &timing::kConfigureCall, {.pack = init_custom_packer}, always},
        {"custom_pack_untilize_dest", &timing::kTileCall, {.pack = pack_custom}},
        {"untilize_init", &timing::kConfigureCall, {.unpack = init_old_unpacker, .math = init_old_math}, always},
        {"untilize_block", &timing::kTileCall, {.unpack = unpack_old, .math = move_old, .pack = pack_old}},
        {"untilize_uninit", &timing::kConfigureCall, {.unpack = uninit_old_unpacker}, always},
        {"fast_untilize_init", &timing::kConfigureCall, {.unpack = init_fast_unpacker, .math = init_fast_math<true>, .pack = init_fast_packer}},
        {"fast_untilize_init_skip_remap", &timing::kConfigureCall, {.unpack = init_fast_unpacker, .math = init_fast_math<false>, .pack = init_fast_packer}},
        {"fast_untilize_block", &timing::kHandshake, {.unpack = unpack_fast, .math = move_fast, .pack = pack_fast}},
        {"fast_untilize_uninit", &timing::kConfigureCall, {.pack = uninit_packer}, always},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
