// Sums and maxima of rows, columns and whole tiles. The FPU pools columns, so for rows the unpacker turns SrcA's faces.
#include "sim/machine/compute/reduce_calls.hpp"

#include <fmt/format.h>

#include <vector>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/tensix_sync_calls.hpp"

namespace tensim::calls {
namespace {

using numerics::kFaceSide;
using tensix::Engine;
using tensix::FaceGrid;
using tensix::Source;
using tensix::TileOp;
using tensix::TurnRow;
using Dim = Reduction::Dim;

constexpr Operation kRowMaximum{"block row maximum"};
constexpr uint8_t kPooledRows = 4;

constexpr uint8_t narrow(size_t value) { return static_cast<uint8_t>(value); }

Operation unpacking(const Reduction& reduction) {
    return {"reduce", static_cast<uint32_t>(reduction.dim) << 1 | (reduction.max ? 1U : 0U)};
}

Operation pooling(const Reduction& reduction) {
    return {reduction.sums_rows() ? "row sum" : "reduce",
            unpacking(reduction).variant << 1 | (reduction.phases > 1 ? 1U : 0U)};
}

// A kernel's `TensorShape` as a word.
FaceGrid faces_in(const CallContext& context, uint32_t shape) {
    const uint32_t rows = byte_of(shape, 0);
    const uint32_t down = byte_of(shape, 2);
    const uint32_t across = byte_of(shape, 3);
    if (rows == 0 || rows > kFaceSide || down == 0 || down > 2 || across == 0 || across > 2) {
        refuse(context, fmt::format("on {} x {} faces of {} rows", down, across, rows));
    }
    FaceGrid faces;
    faces.rows = narrow(rows);
    faces.down = narrow(down);
    faces.across = narrow(across);
    return faces;
}

// The operations of one call, in order.
class Steps {
public:
    Steps(const CallContext& context, uint32_t slot) : context_(context), engine_(engine_of(context)), slot_(slot) {}

    void sum(uint8_t phases, size_t dest_row, size_t a_face, size_t b_face) {
        tensix::FpuProduct op =
            column_sums(context_, slot_, phases, {narrow(dest_row), {narrow(a_face)}, {narrow(b_face)}});
        // Only the unpacker of a plain reduction leaves the scaler's later rows empty.
        if (context_.call.id == "reduce_tile"_call || context_.call.id == "reduce_block"_call ||
            engine_.unpack.loaded.purpose != 0) {
            op.mode.rows = kPooledRows;
        }
        ops_.emplace_back(op);
    }

    void max(size_t dest_row, size_t a_face, size_t b_face, size_t a_rows) {
        const tensix::Registers* values = values_of(engine_);
        if (sources_hold_integers(context_) ||
            (values != nullptr &&
             std::ranges::count(numerics::row_of(values->src_b(), b_face * kFaceSide), numerics::kOne) != kFaceSide)) {
            refuse(context_, "for a maximum whose scaler is not 1.0");
        }
        ops_.emplace_back(tensix::FpuMax{dest(), engine_.width(), narrow(a_face), narrow(a_rows), narrow(dest_row)});
    }

    void pool(const Reduction& reduction, uint8_t phases, size_t dest_row, size_t a_face, size_t b_face,
              size_t a_rows) {
        if (reduction.max) {
            max(dest_row, a_face, b_face, a_rows);
        } else {
            sum(phases, dest_row, a_face, b_face);
        }
    }

    void turn(size_t row, TurnRow::Into into) {
        ops_.emplace_back(TurnRow{dest(), engine_.width(), narrow(row), into, bits_kept_in(engine_, Source::B)});
    }

    void multiply(numerics::ProductMode mode) {
        mode.width = engine_.width();
        mode.integers = sources_hold_integers(context_);
        ops_.emplace_back(tensix::FpuProduct{mode, dest()});
    }

    void turn_for_last_pool(uint8_t row) {
        if (sources_hold_integers(context_)) {
            refuse(context_, "of a whole tile of integers");
        }
        ops_.emplace_back(turn_into_source(engine_, slot_, row));
    }

    void run() const { math_from_sources(context_, ops_, slot_); }

private:
    [[nodiscard]] tensix::DestSlot dest() const { return engine_.pipeline.math_slot(slot_); }

    const CallContext& context_;
    const Engine& engine_;
    uint32_t slot_;
    std::vector<TileOp> ops_;
};

// A whole tile takes every face in each phase, by the scaler's upper faces. A smaller one takes a face at a time.
void sum_rows(Steps& steps, const tensix::FpuSetup& setup) {
    const FaceGrid& faces = setup.faces;
    if (faces.count() == 4) {
        steps.multiply({.phases = setup.phases, .count = 2, .products = {{{0, {0, 1}, {0, 1}}, {32, {0, 1}, {2, 3}}}}});
        return;
    }
    for (uint8_t face = 0; face < narrow(faces.count()); ++face) {
        const uint8_t dest_row = narrow(faces.across == 1 ? face * kFaceSide : 0);
        steps.multiply({.phases = setup.phases,
                        .rows = faces.rows,
                        .depth = 1,
                        .count = 1,
                        .products = {{{dest_row, {face}, {face}}}}});
    }
}

void max_rows(Steps& steps, const FaceGrid& faces) {
    for (size_t first = 0; first < faces.count(); first += faces.across) {
        for (size_t face = first; face < first + faces.across; ++face) {
            steps.max(first * kFaceSide, face, face, kFaceSide);
        }
        steps.turn(first * kFaceSide, TurnRow::Into::DestAndAdded);
    }
}

void reduce(const CallContext& context, const Reduction& reduction, const FaceGrid& faces, uint32_t slot) {
    const tensix::FpuSetup& setup = started_math(context).math.fpu;
    relies_on(context, pooling(reduction), "reduce_init");
    if (!sources_are_full(context)) {
        return;
    }
    Steps steps(context, slot);
    if (reduction.sums_rows()) {
        sum_rows(steps, setup);
    } else if (reduction.dim == Dim::Row) {
        max_rows(steps, faces);
    } else {
        constexpr uint8_t kSpareRow = 4;
        const bool scalar = reduction.dim == Dim::Scalar;
        for (size_t face = 0; face < faces.count(); ++face) {
            steps.pool(reduction, setup.phases, scalar ? kSpareRow : face % faces.across * kFaceSide, face, face,
                       faces.rows);
        }
        if (scalar) {  // The last face's scaler is still in SrcB, and is applied once more.
            steps.turn_for_last_pool(kSpareRow);
            steps.pool(reduction, reduction.phases, 0, 0, faces.count() - 1, kFaceSide);
        }
    }
    steps.run();
}

// Arguments: the CBs of the data, the scaler and the output, and the form.
void init_unpacker(CallContext& context) { program_unpacker(context, unpacking(Reduction(context.argument(3)))); }

void init_math(CallContext& context) {
    program_reduction(context, Reduction(context.argument(3)), grid_of(context, context.argument(0)));
}

void init_packer(CallContext& context) {
    mask_outside(context, Reduction(context.argument(3)).dim, context.argument(2));
}

// Arguments: the CBs of the data and the scaler, their tiles, the slot and the form.
void unpack_operands(CallContext& context) {
    const Reduction reduction(context.argument(5));
    const size_t in_a = reduction.sums_rows() ? 1 : 0;
    UnpackStep a = unpack_step(context, Source::A, context.argument(in_a), context.argument(2 + in_a));
    UnpackStep b = unpack_step(context, Source::B, context.argument(1 - in_a), context.argument(3 - in_a));
    relies_on(context, unpacking(reduction), "reduce_init");
    if (reduction.dim == Dim::Row) {
        a.op.arrangement = tensix::Arrangement::WithinFaces;
    }
    if (!reduction.sums_rows()) {
        b.op.from.layout.rows = 1;
    }
    unpack(context, {a, b});
}

void reduce_operand(CallContext& context) {
    reduce(context, Reduction(context.argument(5)), grid_of(context, context.argument(0)), context.argument(4));
}

// Arguments: the slot, the shape and the form.
// Below the rows of the init's CB, the unpacker has put values that the reduction ignores.
void reduce_sources(CallContext& context) {
    FaceGrid faces = faces_in(context, context.argument(1));
    faces.rows = std::min(faces.rows, engine_of(context).math.fpu.faces.rows);
    reduce(context, Reduction(context.argument(2)), faces, context.argument(0));
}

// The maximum of each row of a row of tiles. The inits take the shape, the output's CB and the number of tiles.
void init_block_unpacker(CallContext& context) { program_unpacker(context, kRowMaximum); }
void init_block_packer(CallContext& context) { mask_outside(context, Dim::Row, context.argument(1)); }

// Arguments: two semaphores that the rows have waited for, or zeros.
void uninit_block_unpacker(CallContext& context) {
    program_unpacker(context, {});
    for (const uint32_t semaphore : {context.argument(0), context.argument(1)}) {
        if (semaphore != 0) {
            get_semaphore(context, semaphore);
        }
    }
}

void init_block_math(CallContext& context) {
    program_math(context, kRowMaximum, {.faces = faces_in(context, context.argument(0))});
    engine_of(context).math.recorded.row_maximum_tiles = context.argument(2);
}

// The minimal form does not even count the tiles again.
template <bool kMinimal>
void reinit_block_math(CallContext& context) {
    const uint32_t tiles = engine_of(context).math.recorded.row_maximum_tiles;
    if (tiles == 0 || (kMinimal && tiles != context.argument(2))) {
        throw KernelFault(kind::kWrongInit, fmt::format("{} has no matching init to restore", context.call.name),
                          "call `reduce_block_max_row_init` first");
    }
    init_block_math(context);
}

// Arguments: the CBs of the data and the scaler, the first tile, the slot, the shape, the number of tiles, which of
// them this is, and a semaphore to wait for or 0.
void unpack_block_tile(CallContext& context) {
    if (context.argument(7) != 0 && !semaphore_is_posted(context, context.argument(7))) {
        return;
    }
    UnpackStep a = unpack_step(context, Source::A, context.argument(0), context.argument(2) + context.argument(6));
    relies_on(context, kRowMaximum, "reduce_block_max_row_init");
    a.op.arrangement = tensix::Arrangement::WithinFaces;
    if (context.argument(6) == 0) {
        UnpackStep scaler = unpack_step(context, Source::B, context.argument(1), 0);
        scaler.op.from.layout.down = scaler.op.from.layout.across = 1;
        unpack(context, {a, scaler});
    } else {
        unpack(context, {a});
    }
}

void max_block_tile(CallContext& context) {
    const Engine& engine = started_math(context);
    relies_on(context, kRowMaximum, "reduce_block_max_row_init");
    const FaceGrid faces = faces_in(context, context.argument(4));
    if (faces.rows != kFaceSide || faces.across != 2 || (faces.down == 1 && engine.config.fp32_dest_acc_en)) {
        refuse(context, "on tiles of this shape and DEST width");
    }
    if (!sources_are_full(context)) {
        return;
    }
    Steps steps(context, context.argument(3));
    for (size_t first = 0; first < faces.count(); first += 2) {
        steps.max(first * kFaceSide, first, 0, kFaceSide);
        steps.max(first * kFaceSide, first + 1, 0, kFaceSide);
        if (context.argument(6) + 1 >= context.argument(5)) {
            steps.turn(first * kFaceSide, TurnRow::Into::Dest);
        }
    }
    steps.run();
}

}  // namespace

Reduction::Reduction(uint32_t form)
    : max(byte_of(form, 0) == 2),
      dim(static_cast<Dim>(std::min<uint8_t>(byte_of(form, 1), 2))),
      phases(max ? 1 : phases_of(byte_of(form, 2))) {}

void program_reduction(const CallContext& context, const Reduction& reduction, FaceGrid faces) {
    program_math(context, pooling(reduction), {.faces = faces, .phases = reduction.phases},
                 reduction.sums_rows() ? std::optional(tensix::Mode3::Moves) : std::nullopt);
    if (reduction.sums_rows()) {
        engine_of(context).math.recorded.matmul = false;
    }
}

void mask_outside(const CallContext& context, Dim dim, uint32_t output_cb) {
    constexpr uint16_t kAll = 0xFFFF;
    constexpr uint16_t kFirst = 1;
    engine_of(context).pack.edge = {dim == Dim::Row ? kAll : kFirst, dim == Dim::Column ? kAll : kFirst,
                                    grid_of(context, output_cb).rows};
}

void clear_mask(CallContext& context) { engine_of(context).pack.edge = {}; }

// The card fills three more rows of DEST from stale rows of SrcB, which `ReduceChecks` follows.
tensix::FpuProduct column_sums(const CallContext& context, uint32_t slot, uint8_t phases, numerics::FaceProduct faces) {
    const Engine& engine = engine_of(context);
    return {{engine.width(), sources_hold_integers(context), phases, 1, 1, 1, {faces}},
            engine.pipeline.math_slot(slot)};
}

TurnRow turn_into_source(const Engine& engine, uint32_t slot, uint8_t row) {
    return {engine.pipeline.math_slot(slot), engine.width(), row, TurnRow::Into::SourceA,
            bits_kept_in(engine, Source::A) & bits_kept_in(engine, Source::B)};
}

std::span<const ApiCall> reduce_rows() {
    static constexpr Shares kTile{.unpack = unpack_operands, .math = reduce_operand};
    static constexpr Shares kInit{.unpack = init_block_unpacker, .math = init_block_math, .pack = init_block_packer};
    static constexpr Shares kShort{
        .unpack = init_block_unpacker, .math = reinit_block_math<false>, .pack = init_block_packer};
    static constexpr Shares kMinimal{
        .unpack = init_block_unpacker, .math = reinit_block_math<true>, .pack = init_block_packer};
    static constexpr Shares kBlock{.unpack = unpack_block_tile, .math = max_block_tile};
    static constexpr Shares kUninit{.unpack = uninit_block_unpacker, .pack = clear_mask};
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"reduce_init", &timing::kConfigureCall, {.unpack = init_unpacker, .math = init_math, .pack = init_packer}, always},
        {"reduce_uninit", &timing::kConfigureCall, {.pack = clear_mask}, always},
        {"reduce_tile", &timing::kTileCall, kTile, on_held_pages<0, 1>},
        {"reduce_block", &timing::kTileCall, kTile, on_held_pages<0, 1>},
        {"reduce_tile_math", &timing::kTileCall, {.math = reduce_sources}},
        {"reduce_block_max_row_init", &timing::kConfigureCall, kInit, always},
        {"reduce_block_max_row_init_runtime", &timing::kConfigureCall, kInit, always},
        {"reduce_block_max_row_reinit_short", &timing::kConfigureCall, kShort, always},
        {"reduce_block_max_row_reinit_short_runtime", &timing::kConfigureCall, kShort, always},
        {"reduce_block_max_row_reinit_minimal", &timing::kConfigureCall, kMinimal, always},
        {"reduce_block_max_row_reinit_minimal_runtime", &timing::kConfigureCall, kMinimal, always},
        {"reduce_block_max_row", &timing::kBlockStep, kBlock},
        {"reduce_block_max_row_runtime", &timing::kBlockStep, kBlock},
        {"reduce_block_max_row_uninit", &timing::kConfigureCall, kUninit},
        {"reduce_block_max_row_uninit_runtime", &timing::kConfigureCall, kUninit},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
