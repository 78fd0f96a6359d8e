#include "sim/machine/compute/operands.hpp"

#include <fmt/format.h>

#include "sim/machine/cb_calls.hpp"

namespace tensim::calls {
namespace {

using tensix::Engine;
using tensix::TileOp;

std::optional<TileFormat> format_if_declared(const CallContext& context, uint32_t cb) {
    return cb < p150::kCbCount ? (*context.processor.kernel.formats)[cb] : std::nullopt;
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

}  // namespace

Engine& started_math(const CallContext& context) {
    if (!engine_of(context).math.started) {
        throw_not_started(context);
    }
    return engine_of(context);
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

tensix::UnitFormat unit_format(const CallContext& context, uint32_t cb) {
    return {cb, format_if_declared(context, cb)};
}

bool reconfigures(const CallContext& context) {
    const auto data_format = [&](uint32_t cb) {
        const auto tile = format_if_declared(context, cb);
        return tile ? std::optional(tile->format) : std::nullopt;
    };
    return context.argument(1) == abi::kNoCb || data_format(context.argument(0)) != data_format(context.argument(1));
}

abi::CbInterface fifo_of(const CallContext& context, uint32_t cb) {
    return context.processor.load_local<abi::CbInterface>(context.processor.cb_interface_address(cb));
}

L1Addr tile_address(const CallContext& context, Access access, uint64_t position, const CbOperand& operand) {
    const uint64_t address = position << cb_address_shift(Risc::Pack);
    check_range(context.call.name, access, context.core().node, context.chip.memories.grid, address,
                tile_bytes(operand.configured));
    return {static_cast<uint32_t>(address)};
}

void execute(const CallContext& context, const TileOp& op, Cycles start, const std::optional<CbOperand>& cb,
             uint32_t highest_slot) {
    Engine& engine = engine_of(context);
    const TileOpIssued issued{context.origin, context.call.id, op, start, cb, highest_slot, engine.config};
    context.chip.observers.notify(issued);
    context.chip.observers.notify(TileOpRun{issued, engine.registers, false});
    tensix::execute(op, engine.registers, context.l1());
    context.chip.observers.notify(TileOpRun{issued, engine.registers, true});
    context.stall_until(start);
}

}  // namespace tensim::calls
