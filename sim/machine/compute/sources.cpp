#include "sim/machine/compute/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/machine/compute/inits.hpp"

namespace tensim::calls {
namespace {

using tensix::DestWidth;
using tensix::Engine;
using tensix::Source;
using tensix::TileOp;

// Without 32-bit DEST, what is written as 32 bits covers two slots.
void check_dest_width(const CallContext& context, const UnpackStep& step) {
    const DataFormat format = step.operand.format.format;
    if (engine_of(context).width() == DestWidth::Bits32 || (!step.op.to_dest && format != DataFormat::UInt8)) {
        return;
    }
    if (format != DataFormat::Int32 && format != DataFormat::UInt32) {
        refuse(context, fmt::format("on {}{} without fp32_dest_acc_en", facts_of(format).name,
                                    step.op.to_dest ? " that is unpacked straight to DEST" : ""));
    }
    note_unverified(context, "puts 32-bit integers in 16-bit DEST; the bits assume that no two tiles overlap there");
}

// Only a product of matrices takes several faces at once.
tensix::BankHolds bank_for(std::span<const TileOp> ops) {
    const auto* product = ops.empty() ? nullptr : std::get_if<tensix::FpuProduct>(ops.data());
    return product != nullptr && product->mode.count > 1 ? tensix::BankHolds::Tile : tensix::BankHolds::Face;
}

}  // namespace

UnpackStep conversion_step(const CallContext& context, Source source, uint32_t cb, Route route) {
    const Engine& engine = engine_of(context);
    const auto& unit = engine.unpack.formats[static_cast<size_t>(source)];
    CbOperand operand = operand_of(context, cb, unit);
    const bool to_dest = route == Route::ToDestIfWide && unpacks_to_dest(context, cb);
    const uint32_t configured_cb = started_unit(context, unit).cb;
    if (to_dest && facts_of(operand.configured.format).value_bits == 32) {
        operand.configured.format = operand.format.format;  // No bit is converted on the way.
    } else if (route != Route::ToNarrowSource && operand.format == operand.configured &&
               unpacks_to_dest(context, configured_cb)) {
        throw KernelFault(kind::kFormatMismatch,
                          fmt::format("{} needs CB {} in a source register, while the unpacker is set up for CB {}, "
                                      "whose 32-bit values can only go straight to DEST",
                                      context.call.name, cb, configured_cb),
                          "give the FPU a float CB without unpack_to_dest_fp32, and reconfigure the unpacker for it");
    }
    const tensix::Faces faces = tensix::faces_of(operand.format.shape);
    const tensix::Stored from{
        {}, operand.configured.format, tiled(faces, faces.rows), exponent_bytes(operand.configured)};
    const DestWidth width = route == Route::ToNarrowSource ? DestWidth::Bits16 : engine.width();
    const UnpackStep step{{source, from, width, to_dest && from.value_bits() == 32}, operand};
    check_dest_width(context, step);
    return step;
}

UnpackStep unpack_step(const CallContext& context, Source source, uint32_t cb, uint32_t tile, Route route) {
    const tensix::UnpackState& state = engine_of(context).unpack;
    UnpackStep step = conversion_step(context, source, cb, route);
    if (source == Source::A) {
        check_uninits(context);
    }
    // The unpacker finds faces and codes by the shape that it was set up for.
    const TileFormat configured{step.op.from.format, state.shapes[static_cast<size_t>(source)]};
    tensix::Stored& from = step.op.from;
    if (configured.shape != step.operand.format.shape) {
        const tensix::Layout layout =
            tiled(tensix::faces_of(step.operand.format.shape), tensix::faces_of(configured.shape).rows);
        if ((layout != from.layout && layout.across > 1) || exponent_bytes(configured) != from.exponent_bytes) {
            step.operand.configured = configured;
            from.layout = layout;
            from.exponent_bytes = exponent_bytes(configured);
        }
    }
    locate(context, Access::Read, front_address(context, cb, tile), from);
    return step;
}

uint64_t front_address(const CallContext& context, uint32_t cb, uint32_t tile) {
    const abi::CbInterface fifo = fifo_of(context, cb);
    return byte_address(fifo.fifo_rd_ptr + tile * fifo.fifo_page_size);
}

void owe_uninit(const CallContext& context, std::string_view uninit) {
    std::string_view& owed = engine_of(context).unpack.owed_uninit;
    if (owed.empty()) {
        owed = uninit;
        context.core().uninit_owed_by = context.origin;
    }
}

void check_uninits(const CallContext& context, std::string_view own) {
    const std::string_view owed = engine_of(context).unpack.owed_uninit;
    if (!owed.empty() && owed != own) {
        context.chip.findings.add(
            {kind::kWrongInit,
             Severity::Error,
             fmt::format("{} runs before {} has restored the unpacker", context.call.name, owed),
             {{context.origin}, {context.core().uninit_owed_by, "the init whose mode is still in force"}},
             fmt::format("call `{}` after the last block", owed)});
    }
}

void settle_uninit(const CallContext& context) {
    std::string_view& owed = engine_of(context).unpack.owed_uninit;
    if (owed == context.call.name) {
        owed = {};
        programs(context, {});
    }
}

void address_unpackers(const CallContext& context) {
    spend(context, timing::kUnpackCall);
    prepare_unit(context, {}, kUnpackInstructions);
}

void unpack(const CallContext& context, std::initializer_list<UnpackStep> steps) {
    tensix::Pipeline& pipeline = engine_of(context).pipeline;
    if (!sources_are_free(context)) {
        return;
    }
    Cycles duration;
    for (const UnpackStep& step : steps) {
        duration = std::max({duration, step.least, tensix::duration(step.op)});
    }
    if (is_whole_call(context)) {
        address_unpackers(context);
    }
    const Cycles start = pipeline.unpack(context.processor.hart.time + timing::kUnpackLatency.cycles, duration);
    wait_for_queue(context);
    for (const UnpackStep& step : steps) {
        execute(context, step.op, start, step.operand, 0);
    }
    tensix::UnpackState& state = engine_of(context).unpack;
    state.loaded.purpose = 0;
    std::ranges::transform(state.formats, state.loaded.formats.begin(), [](const auto& unit) {
        return unit.value_or(tensix::UnitFormat{}).tile.value_or(TileFormat{}).format;
    });
    hand_over_sources(context, Wait::Kind::SourcesFull);
}

void math_from_sources(const CallContext& context, std::span<const TileOp> ops, uint32_t slot) {
    if (!sources_are_full(context)) {
        return;
    }
    Cycles duration;
    for (const TileOp& op : ops) {
        duration += tensix::duration_of(op);
    }
    if (is_whole_call(context)) {
        prepare_unit(context, timing::kMathGap.cycles, kMathInstructions);
    }
    const Cycles start =
        engine_of(context).pipeline.math_from_sources(context.processor.hart.time, duration, bank_for(ops));
    wait_for_queue(context);
    for (const TileOp& op : ops) {
        execute(context, op, start, std::nullopt, slot);
    }
    hand_over_sources(context, Wait::Kind::SourcesFree);
}

void math_from_sources(const CallContext& context, const TileOp& op, uint32_t slot) {
    math_from_sources(context, std::span(&op, 1), slot);
}

void math_from_sources(const CallContext& context, std::initializer_list<TileOp> ops, uint32_t slot) {
    math_from_sources(context, std::span(ops), slot);
}

}  // namespace tensim::calls
