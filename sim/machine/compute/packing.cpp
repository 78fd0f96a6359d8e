#include "sim/machine/compute/packing.hpp"

#include <fmt/format.h>

#include "kernels/include/tensim/loose_operand.h"
#include "sim/arch/register_formats.hpp"
#include "sim/machine/cb_calls.hpp"
#include "sim/machine/compute/dest_calls.hpp"
#include "sim/machine/compute/inits.hpp"

namespace tensim::calls {
namespace {

using numerics::PackRounding;
using numerics::ReluMode;
using tensix::DestStrides;
using tensix::DestWidth;
using tensix::Engine;
using tensix::kRowLanes;
using tensix::PackState;

PackRounding rounding_to(DataFormat staging) {
    if (staging == DataFormat::Bfloat8B) {
        return PackRounding::SixBits;
    }
    return staging == DataFormat::Bfloat16 ? PackRounding::SevenBits : PackRounding::None;
}

// Refuses what ttsim has no model of.
void check_modes(const CallContext& context, const tensix::Pack& op) {
    const DataFormat format = op.to.format;
    const auto refuse_with = [&](std::string_view mode) {
        refuse(context, fmt::format("to {} {}", facts_of(format).name, mode));
    };
    const bool plain_float = format == DataFormat::Bfloat16 || format == DataFormat::Float32;
    if (op.accumulate && !plain_float) {
        refuse_with("with L1 accumulation");
    }
    if (format == DataFormat::UInt8 && op.stage.width == DestWidth::Bits16) {
        refuse_with("without fp32_dest_acc_en");
    }
    const numerics::Relu relu = op.stage.relu;
    if (relu.mode == ReluMode::Off) {
        return;
    }
    if (relu.threshold >= 0x8000 || (relu.threshold != 0 && relu.threshold < 0x80)) {
        refuse_with("with a ReLU threshold that is negative or denormal");
    }
    if (!plain_float && !facts_of(format).block_float && (op.to.value_bits() != 32 || relu.mode != ReluMode::Zero)) {
        refuse_with("with this kind of ReLU");
    }
}

PackStep step_of(const CallContext& context, uint32_t slot, uint32_t cb, const tensix::Layout& layout) {
    const Engine& engine = engine_of(context);
    const PackState& state = engine.pack;
    std::optional<CbOperand> operand;
    if (cb != abi::kNoCb) {
        operand = operand_of(context, cb, state.format);
    }
    const DataFormat format = started_unit(context, state.format).tile.value_or(TileFormat{}).format;
    ComputeConfig config = engine.config;
    config.bfp8_pack_precise &=
        !abi::LooseOperand::is_in(started_unit(context, state.format).cb);  // Only a CB can ask for it.
    const PackRounding rounding = rounding_to(staging_format(format, config));
    if (operand && rounding == PackRounding::None && facts_of(format).value_bits == 32 &&
        facts_of(operand->format.format).value_bits == 32) {
        operand->configured.format = operand->format.format;  // No bit is converted on the way.
    }
    PackStep step{{.source = engine.pipeline.pack_slot(slot),
                   .to = {{}, format, layout, facts_of(format).block_float ? state.exponent_bytes : 0},
                   .stage = {engine.width(), rounding, state.relu},
                   .accumulate = state.accumulate},
                  operand,
                  slot};
    check_modes(context, step.op);
    return step;
}

// `position` says how many values the packer has written since it began the run that a row belongs to.
template <typename Position>
tensix::KeptLanes kept_lanes(const tensix::EdgeMask& edge, const tensix::Layout& layout, Position position) {
    if (edge == tensix::EdgeMask{}) {
        return {};
    }
    tensix::KeptLanes kept{0, edge.columns};
    layout.for_each_row([&](uint32_t lane, uint32_t value) {
        kept.rows |= uint64_t{edge.rows >> position(lane, value) / kRowLanes % edge.period & 1U} << lane / kRowLanes;
    });
    return kept;
}

// A tile of 16 x 32 lies in L1 as the upper half of a whole one, and nothing is lost if DEST holds no more than that.
bool fills_upper_half(const Engine& engine, const tensix::Pack& op, const TileFormat& page) {
    constexpr uint32_t kHalfRows = DestStrides{}.tile_rows / 2;
    bool fits = engine.pack.shape == TileShape{p150::kFaceSide, p150::kTileSide} && page.shape == TileShape{} &&
                op.to.exponent_bytes == exponent_bytes(page);
    for (uint32_t row = kHalfRows; fits && row < 2 * kHalfRows; ++row) {
        fits = !engine.written.has(op.source, row);
    }
    return fits;
}

// The packer goes on from face to face, so small tiles share a slot.
void pack_run_of_tiles(const CallContext& context, uint32_t slot, uint32_t cb, uint64_t address) {
    constexpr uint32_t kSlotFaces = 4;
    const PackState& state = engine_of(context).pack;
    const uint32_t faces = tensix::faces_of(state.shape).count;
    for (uint32_t tile = 0; tile < state.tiles; ++tile) {
        PackStep step = tile_step(context, slot + tile * faces / kSlotFaces, cb);
        if (state.tiles > 1 &&
            (step.op.to.exponent_bytes != 0 || (faces < kSlotFaces && state.edge != tensix::EdgeMask{}))) {
            refuse(context, "of several tiles at once, to a block float or under the mask of a small reduction");
        }
        step.op.to.layout.first_lane = tile * faces % kSlotFaces * tensix::kFaceLanes;
        pack(context, step, address + tile * step.op.to.extent());
    }
}

}  // namespace

// Any tile of fewer than 32 rows is given room for 16 exponents, even if it has more.
void configure_packer(const CallContext& context, uint32_t cb, TileShape shape) {
    PackState& state = engine_of(context).pack;
    state = {.format = unit_format(context, cb)};
    configure_unit(context, timing::kPackFormat);
    state.exponent_bytes = (shape.height < p150::kTileSide ? 1 : tensix::faces_of(shape).count) * p150::kFaceSide;
}

// Here each face is given room for 16 exponents, even if it has fewer.
void reconfigure_packer(const CallContext& context, uint32_t cb) {
    PackState& state = engine_of(context).pack;
    if (!state.format) {
        return;
    }
    state.format = unit_format(context, cb);
    configure_unit(context, timing::kPackFormat);
    state.strides = {};
    state.exponent_bytes = tensix::faces_of(shape_of(context, cb)).count * p150::kFaceSide;
    if (state.own_strides) {
        state.own_strides = false;
        programs(context, {});
    }
}

void program_packer(const CallContext& context, uint32_t cb, Operation operation, bool own_strides) {
    PackState& state = engine_of(context).pack;
    state.shape = shape_of(context, cb);
    state.tiles = 1;
    state.own_strides = own_strides;
    state.strides = {};
    programs(context, operation);
}

void pack_slot_as_tile(const CallContext& context, uint32_t tile, uint32_t cb, uint64_t address) {
    const PackState& state = engine_of(context).pack;
    const DestStrides strides = state.strides;
    if (strides == DestStrides{} || state.tiles > 1) {
        pack_run_of_tiles(context, tile, cb, address);
        return;
    }
    const tensix::Faces faces = tensix::faces_of(state.shape);
    const uint32_t in_slot = DestStrides{}.tile_rows / strides.tile_rows;
    PackStep step = step_of(context, tile / in_slot, cb, {.down = 1, .across = 1, .rows = faces.rows});
    // The strides count bytes, and have been worked out for values of two.
    if (step.op.to.format != DataFormat::Bfloat16 || state.edge != tensix::EdgeMask{} ||
        faces.rows > strides.face_rows || faces.count * strides.face_rows > strides.tile_rows) {
        refuse(context, "from densely filled DEST, of other than small unmasked tiles of bfloat16");
    }
    if (step.operand && tensix::faces_of(step.operand->format.shape) != faces) {
        step.operand->configured.shape = state.shape;
    }
    for (uint32_t face = 0; face < faces.count; ++face) {
        step.op.to.layout.first_lane = (tile % in_slot * strides.tile_rows + face * strides.face_rows) * kRowLanes;
        pack(context, step, address + face * step.op.to.extent());
    }
}

PackStep run_step(const CallContext& context, uint32_t slot, uint32_t cb, const tensix::Layout& layout) {
    if (engine_of(context).pack.strides != DestStrides{}) {
        refuse(context, "from densely filled DEST");
    }
    PackStep step = step_of(context, slot, cb, layout);
    step.op.kept =
        kept_lanes(engine_of(context).pack.edge, layout, [](uint32_t /*lane*/, uint32_t value) { return value; });
    return step;
}

PackStep tile_step(const CallContext& context, uint32_t slot, uint32_t cb) {
    const PackState& state = engine_of(context).pack;
    const tensix::Faces faces = tensix::faces_of(state.shape);
    PackStep step = run_step(context, slot, cb, tiled(faces, faces.rows));
    if (step.operand && tensix::faces_of(step.operand->format.shape) != faces &&
        !fills_upper_half(engine_of(context), step.op, step.operand->format)) {
        step.operand->configured.shape = state.shape;
    }
    return step;
}

PackStep rows_step(const CallContext& context, uint32_t slot, uint32_t cb, const tensix::Layout& layout,
                   uint32_t column) {
    PackStep step = step_of(context, slot, cb, layout);
    if (facts_of(step.op.to.format).block_float) {
        refuse(context, fmt::format("to {}", facts_of(step.op.to.format).name));
    }
    step.op.kept = kept_lanes(engine_of(context).pack.edge, layout, [column](uint32_t lane, uint32_t /*value*/) {
        return column + lane / tensix::kFaceLanes % 2 * kRowLanes;
    });
    return step;
}

void address_packer(const CallContext& context) {
    spend(context, timing::kPackCall);
    prepare_unit(context, timing::kPackGap.cycles, kPackInstructions);
}

void pack(const CallContext& context, PackStep step, uint64_t address) {
    tensix::Stored& to = step.op.to;
    locate(context, Access::Write, address, to);
    const Cycles start =
        engine_of(context).pipeline.pack(context.processor.hart.time, std::max(step.least, tensix::duration(step.op)));
    wait_for_queue(context);
    execute(context, step.op, start, step.operand, step.slot);
    context.chip.l1_changed(context.processor.id.core, to.address, static_cast<uint32_t>(to.extent()));
}

bool pack_batch_of_one(CallContext& context, const PackStep& step, uint64_t address) {
    if (!dest_is_committed(context)) {
        return false;
    }
    wait_for_dest(context);
    if (is_whole_call(context)) {
        address_packer(context);
    } else {
        prepare_unit(context, timing::kPackGap.cycles, 2);
    }
    pack(context, step, address);
    release_dest(context);
    return true;
}

uint64_t next_tile_address(const CallContext& context, uint32_t cb) {
    const abi::CbInterface fifo = fifo_of(context, cb);
    return byte_address(fifo.fifo_wr_ptr + fifo.fifo_wr_tile_ptr);
}

void advance_tiles(const CallContext& context, uint32_t cb, uint32_t count) {
    cb_at(context, cb);
    abi::CbInterface& fifo = context.processor.fifo(cb);
    fifo.fifo_wr_tile_ptr += count * fifo.fifo_page_size;
}

uint64_t back_address(const CallContext& context, uint32_t cb, uint32_t tile) {
    const abi::CbInterface fifo = fifo_of(context, cb);
    return byte_address(fifo.fifo_wr_ptr + tile * fifo.fifo_page_size);
}

}  // namespace tensim::calls
