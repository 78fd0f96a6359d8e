#include "sim/machine/compute_calls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/machine/address_faults.hpp"
#include "sim/machine/cb_calls.hpp"

namespace tensim::calls {
namespace {

using abi::Call;
using tensix::BinaryOp;
using tensix::Engine;
using tensix::Source;
using tensix::TileOp;
using Side = OrderingEdge::Side;
using Channel = OrderingEdge::Channel;

Engine& engine_of(const CallContext& context) { return *context.core().engine; }

std::optional<TileFormat> format_if_declared(const CallContext& context, uint32_t cb) {
    return cb < p150::kCbCount ? (*context.processor.kernel.formats)[cb] : std::nullopt;
}

// A CB that is only named in a configuration call need not exist, as long as no tile goes through that configuration.
tensix::UnitFormat unit_format(const CallContext& context, uint32_t cb) {
    return {cb, format_if_declared(context, cb)};
}

// With an old CB given, a reconfiguration happens only if the two formats differ.
bool reconfigures(const CallContext& context) {
    const auto data_format = [&](uint32_t cb) {
        const auto tile = format_if_declared(context, cb);
        return tile ? std::optional(tile->format) : std::nullopt;
    };
    return context.argument(1) == abi::kNoCb || data_format(context.argument(0)) != data_format(context.argument(1));
}

[[noreturn]] void throw_not_started(const CallContext& context) {
    throw KernelFault(kind::kWrongInit, fmt::format("{} runs before compute_kernel_hw_startup", context.call.name),
                      "call `compute_kernel_hw_startup` once, before any other init");
}

void check_modelled(const CallContext& context, const TileFormat& tile) {
    if (!tensix::is_modelled(tile)) {
        const std::string shape =
            tile.shape == TileShape{} ? "" : fmt::format("{} x {} ", tile.shape.height, tile.shape.width);
        throw not_modelled(fmt::format("{} on {}{} tiles", context.call.name, shape, facts_of(tile.format).name));
    }
}

CbOperand operand_of(const CallContext& context, uint32_t cb, const std::optional<tensix::UnitFormat>& unit) {
    if (!unit) {
        throw_not_started(context);
    }
    cb_at(context, cb);
    if (!unit->tile) {
        throw KernelFault(kind::kCbNotHeld, fmt::format("{} runs with the format of CB {}, which is not declared",
                                                        context.call.name, unit->cb));
    }
    const CbOperand operand{cb, format_if_declared(context, cb).value_or(*unit->tile), *unit->tile};
    check_modelled(context, operand.format);
    check_modelled(context, operand.configured);
    return operand;
}

// `position` counts units of 16 bytes.
L1Addr tile_address(const CallContext& context, Access access, uint64_t position, const CbOperand& operand) {
    const uint64_t address = position << cb_address_shift(Risc::Pack);
    check_range(context.call.name, access, context.core().node, context.chip.memories.grid, address,
                tile_bytes(operand.configured));
    return {static_cast<uint32_t>(address)};
}

abi::CbInterface fifo_of(const CallContext& context, uint32_t cb) {
    return context.processor.load_local<abi::CbInterface>(context.processor.cb_interface_address(cb));
}

// The handshakes have put the operations in order, so each is run on its data as soon as it is issued.
void execute(const CallContext& context, const TileOp& op, Cycles start, const std::optional<CbOperand>& cb,
             uint32_t highest_slot) {
    Engine& engine = engine_of(context);
    context.chip.observers.notify(
        TileOpIssued{context.origin, context.call.id, op, start, cb, highest_slot, engine.config});
    engine.registers.execute(op, context.l1());
    context.stall_until(start);
}

struct UnpackStep {
    tensix::Unpack op;
    CbOperand operand;
};

UnpackStep unpack_step(const CallContext& context, Source source, uint32_t cb, uint32_t tile) {
    const Engine& engine = engine_of(context);
    const CbOperand operand = operand_of(context, cb, engine.unpack.formats[static_cast<size_t>(source)]);
    if (operand.format.format == DataFormat::Float32 && (engine.config.unpack_to_dest_fp32 >> cb & 1) != 0) {
        throw not_modelled(fmt::format("{} on a CB with unpack_to_dest_fp32", context.call.name));
    }
    const abi::CbInterface fifo = fifo_of(context, cb);
    const uint32_t position = fifo.fifo_rd_ptr + tile * fifo.fifo_page_size;
    return {{source, tile_address(context, Access::Read, position, operand), operand.configured.format, engine.width()},
            operand};
}

// The two unpackers work side by side.
void unpack(const CallContext& context, std::initializer_list<UnpackStep> steps) {
    tensix::Pipeline& pipeline = engine_of(context).pipeline;
    if (pipeline.sources_full()) {
        context.block({Wait::Kind::SourcesFree});
        return;
    }
    Cycles duration;
    for (const UnpackStep& step : steps) {
        duration = std::max(duration, tensix::duration_of(step.op));
    }
    const Cycles start = pipeline.unpack(context.chip.now, duration);
    for (const UnpackStep& step : steps) {
        execute(context, step.op, start, step.operand, 0);
    }
    context.chip.wake(context.processor.id.core, Wait::Kind::SourcesFull);
}

Engine& started_math(const CallContext& context) {
    if (!engine_of(context).math.started) {
        throw_not_started(context);
    }
    return engine_of(context);
}

void math_from_sources(const CallContext& context, const TileOp& op, uint32_t slot) {
    tensix::Pipeline& pipeline = engine_of(context).pipeline;
    if (!pipeline.sources_full()) {
        context.block({Wait::Kind::SourcesFull});
        return;
    }
    execute(context, op, pipeline.math_from_sources(context.chip.now, tensix::duration_of(op)), std::nullopt, slot);
    context.chip.wake(context.processor.id.core, Wait::Kind::SourcesFree);
}

BinaryOp binary_op_of(Call call) {
    if (call == Call::AddTiles || call == Call::AddBinaryTile) {
        return BinaryOp::Add;
    }
    return call == Call::SubTiles || call == Call::SubBinaryTile ? BinaryOp::Subtract : BinaryOp::Multiply;
}

}  // namespace

void init_unit(CallContext& /*context*/) {}

void start_unpacker(CallContext& context) {
    engine_of(context).unpack.formats = {unit_format(context, context.argument(0)),
                                         unit_format(context, context.argument(1))};
}

void reconfigure_unpacker(CallContext& context) {
    auto& format = engine_of(context).unpack.formats[context.call.id == Call::ReconfigDataFormatSrca ? 0 : 1];
    if (format && reconfigures(context)) {
        format = unit_format(context, context.argument(0));
    }
}

void unpack_a(CallContext& context) {
    unpack(context, {unpack_step(context, Source::A, context.argument(0), context.argument(1))});
}

void unpack_a_and_b(CallContext& context) {
    unpack(context, {unpack_step(context, Source::A, context.argument(0), context.argument(2)),
                     unpack_step(context, Source::B, context.argument(1), context.argument(3))});
}

void start_math(CallContext& context) {
    Engine& engine = engine_of(context);
    if (engine.pipeline.can_wait()) {  // It starts again from the first section, so pack must have drained.
        context.block({Wait::Kind::DestFree});
        return;
    }
    engine.pipeline.restart_math();
    engine.math = {.started = true};
}

void reconfigure_math(CallContext& context) {
    if (reconfigures(context)) {
        engine_of(context).math.keep_denormals = false;
    }
}

void init_move(CallContext& context) { engine_of(context).math.keep_denormals = true; }

void init_fpu_binary(CallContext& context) {
    tensix::MathState& math = engine_of(context).math;
    math.keep_denormals = false;
    math.accumulate = context.argument(2) != 0;
}

void acquire_dest(CallContext& context) {
    tensix::Pipeline& pipeline = engine_of(context).pipeline;
    if (!pipeline.can_acquire()) {
        context.block({Wait::Kind::DestFree});
        return;
    }
    pipeline.acquire();
    context.emit_edge(Side::Acquire, Channel::DestFreed);
}

void commit_dest(CallContext& context) {
    engine_of(context).pipeline.commit(context.chip.now);
    context.emit_edge(Side::Release, Channel::DestFilled);
    context.chip.wake(context.processor.id.core, Wait::Kind::DestCommitted);
}

void move_to_dest(CallContext& context) {
    const Engine& engine = started_math(context);
    const uint32_t slot = context.argument(2);
    math_from_sources(context,
                      tensix::Move{engine.pipeline.math_slot(slot), engine.width(), engine.math.keep_denormals}, slot);
}

void fpu_binary(CallContext& context) {
    const Engine& engine = started_math(context);
    numerics::FpuMode mode{binary_op_of(context.call.id), engine.width(), engine.math.accumulate};
    if (mode.op == BinaryOp::Multiply) {
        mode.accumulate = true;  // The phases add up in DEST, so the first cannot tell old contents apart.
        mode.phases = std::max(static_cast<unsigned>(engine.config.math_fidelity), 1U);
    }
    const uint32_t slot = context.argument(4);
    math_from_sources(context, tensix::FpuBinary{mode, engine.pipeline.math_slot(slot)}, slot);
}

void sfpu_binary(CallContext& context) {
    Engine& engine = started_math(context);
    const auto slot = [&](size_t argument) { return engine.pipeline.math_slot(context.argument(argument)); };
    const auto rounding =
        context.argument(3) != 0 ? numerics::StoreRounding::NearestEven : numerics::StoreRounding::Truncate;
    const TileOp op =
        tensix::SfpuBinary{binary_op_of(context.call.id), slot(0), slot(1), slot(2), engine.width(), rounding};
    execute(context, op, engine.pipeline.math_in_dest(context.chip.now, tensix::duration_of(op)), std::nullopt,
            std::max({context.argument(0), context.argument(1), context.argument(2)}));
}

void start_packer(CallContext& context) {
    Engine& engine = engine_of(context);
    engine.pipeline.restart_pack();
    engine.pack.format = unit_format(context, context.argument(2));
}

void reconfigure_packer(CallContext& context) {
    auto& format = engine_of(context).pack.format;
    if (format && reconfigures(context)) {
        format = unit_format(context, context.argument(0));
    }
}

void wait_for_dest(CallContext& context) {
    tensix::Pipeline& pipeline = engine_of(context).pipeline;
    if (!pipeline.can_wait()) {
        context.block({Wait::Kind::DestCommitted});
        return;
    }
    pipeline.wait();
    context.emit_edge(Side::Acquire, Channel::DestFilled);
}

void release_dest(CallContext& context) {
    execute(context, engine_of(context).pipeline.release(context.chip.now), context.chip.now, std::nullopt, 0);
    context.emit_edge(Side::Release, Channel::DestFreed);
    context.chip.wake(context.processor.id.core, Wait::Kind::DestFree);
}

void pack_tile(CallContext& context) {
    Engine& engine = engine_of(context);
    const uint32_t slot = context.argument(0);
    const uint32_t cb = context.argument(1);
    const bool in_order = context.argument(3) == 0;
    const CbOperand operand = operand_of(context, cb, engine.pack.format);
    abi::CbInterface fifo = fifo_of(context, cb);
    const uint32_t position =
        fifo.fifo_wr_ptr + (in_order ? fifo.fifo_wr_tile_ptr : context.argument(2) * fifo.fifo_page_size);
    const tensix::Pack op{engine.pipeline.pack_slot(slot), tile_address(context, Access::Write, position, operand),
                          operand.configured.format, engine.width()};
    if (in_order) {
        fifo.fifo_wr_tile_ptr += fifo.fifo_page_size;
        context.processor.store_local(context.processor.cb_interface_address(cb), fifo);
    }
    execute(context, op, engine.pipeline.pack(context.chip.now, tensix::duration_of(op)), operand, slot);
    context.chip.l1_changed(context.processor.id.core, op.address, tile_bytes(operand.configured));
}

}  // namespace tensim::calls
