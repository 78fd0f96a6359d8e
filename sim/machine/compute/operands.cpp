#include "sim/machine/compute/operands.hpp"

#include <fmt/format.h>

#include "kernels/include/tensim/loose_operand.h"
#include "sim/arch/register_formats.hpp"
#include "sim/machine/cb_calls.hpp"

namespace tensim::calls {
namespace {

using abi::LooseOperand;
using tensix::Engine;
using tensix::TileOp;

[[gnu::cold, gnu::noinline]] TileFormat format_of(const LooseOperand& operand) {
    for (const FormatFacts& facts : kFormats) {
        if (facts.device_code == operand.format) {
            return {facts.format, {operand.height, operand.width}};
        }
    }
    throw not_modelled(fmt::format("an operand with data format {}", operand.format));
}

[[gnu::always_inline]] inline std::optional<TileFormat> format_if_declared(const CallContext& context, uint32_t cb) {
    if (LooseOperand::is_in(cb)) {
        return format_of(LooseOperand::from(cb));
    }
    return cb < p150::kCbCount ? (*context.processor.kernel.formats)[cb] : std::nullopt;
}

L1Range reach_of(const TileOp& op) {
    const auto* unpack = std::get_if<tensix::Unpack>(&op);
    const auto* pack = std::get_if<tensix::Pack>(&op);
    if (unpack == nullptr && pack == nullptr) {
        return {};
    }
    const tensix::Stored& stored = pack != nullptr ? pack->to : unpack->from;
    return range_at(stored.address, static_cast<uint32_t>(stored.extent()));
}

[[noreturn, gnu::noinline]] void throw_not_started(const CallContext& context) {
    throw KernelFault(kind::kWrongInit, fmt::format("{} runs before compute_kernel_hw_startup", context.call.name),
                      "call `compute_kernel_hw_startup` once, before any other init");
}

}  // namespace

Engine& started_math(const CallContext& context) {
    if (!engine_of(context).math.started) {
        throw_not_started(context);
    }
    return engine_of(context);
}

const tensix::UnitFormat& started_unit(const CallContext& context, const std::optional<tensix::UnitFormat>& unit) {
    if (!unit) {
        throw_not_started(context);
    }
    if (!unit->tile) {
        throw KernelFault(kind::kCbNotHeld, fmt::format("{} runs with the format of CB {}, which is not declared",
                                                        context.call.name, unit->cb));
    }
    return *unit;
}

CbOperand operand_of(const CallContext& context, uint32_t cb, const std::optional<tensix::UnitFormat>& unit) {
    if (unit && !LooseOperand::is_in(cb)) {
        cb_at(context, cb);
    }
    const TileFormat configured = started_unit(context, unit).tile.value_or(TileFormat{});
    const TileFormat own = format_if_declared(context, cb).value_or(configured);
    return {cb, own, {configured.format, own.shape}};
}

tensix::UnitFormat unit_format(const CallContext& context, uint32_t cb) {
    return {cb, format_if_declared(context, cb)};
}

TileShape shape_of(const CallContext& context, uint32_t cb) {
    return format_if_declared(context, cb).value_or(TileFormat{}).shape;
}

bool unpacks_to_dest(const CallContext& context, uint32_t cb) {
    const ComputeConfig& config = engine_of(context).config;
    if (LooseOperand::is_in(cb)) [[unlikely]] {
        const DataFormat format = format_of(LooseOperand::from(cb)).format;
        return format == DataFormat::Float32 ? config.fp32_dest_acc_en : facts_of(format).value_bits == 32;
    }
    const CbFormats& formats = *context.processor.kernel.formats;
    if (cb >= p150::kCbCount) {
        return false;
    }
    const std::optional<TileFormat>& tile = formats[cb];
    return tile && tensim::unpacks_to_dest(tile->format, cb, config);
}

abi::CbInterface fifo_of(const CallContext& context, uint32_t cb) {
    if (LooseOperand::is_in(cb)) {
        const LooseOperand operand = LooseOperand::from(cb);
        abi::CbInterface fifo{};
        fifo.fifo_page_size = tile_bytes(format_of(operand)) >> cb_address_shift(Risc::Pack);
        fifo.fifo_rd_ptr = fifo.fifo_wr_ptr = operand.position;
        return fifo;
    }
    return context.processor.fifo(cb);
}

uint64_t byte_address(uint32_t position) { return uint64_t{position} << cb_address_shift(Risc::Pack); }

void locate(const CallContext& context, Access access, uint64_t address, tensix::Stored& stored) {
    check_range(context.call.name, access, context.core().node, context.chip.memories.grid, address,
                static_cast<uint32_t>(std::min<uint64_t>(stored.extent(), UINT32_MAX)));
    stored.address = {static_cast<uint32_t>(address)};
}

[[gnu::noinline]] void execute(const CallContext& context, const TileOp& op, Cycles start,
                               const std::optional<CbOperand>& cb, uint32_t highest_slot) {
    Engine& engine = engine_of(context);
    const TileOpIssued issued{context.origin, context.call.id, op,          start, cb,
                              highest_slot,   engine.config,   reach_of(op)};
    context.chip.observers.notify(issued);
    if (context.chip.observers.watch<TileOpRun>()) [[unlikely]] {
        context.chip.observers.notify(TileOpRun{issued, engine.registers, false, engine});
        tensix::submit(op, engine, context.l1());
        context.chip.observers.notify(TileOpRun{issued, engine.registers, true, engine});
    } else {
        tensix::submit(op, engine, context.l1());
    }
    if (context.processor.id.risc == Risc::Math) {
        engine.math.last_slot = highest_slot;
    }
}

[[gnu::noinline]] void refuse(const CallContext& context, std::string_view how) {
    throw not_modelled(fmt::format("`{}` {}", context.call.name, how));
}

[[gnu::cold, gnu::noinline]] void note_unverified(const CallContext& context, std::string_view how,
                                                  std::string_view help) {
    context.chip.findings.add({kind::kUnverified,
                               Severity::Note,
                               fmt::format("{} {}", context.call.name, how),
                               {{context.origin}},
                               std::string(help)});
}

}  // namespace tensim::calls
