#include "sim/machine/address_faults.hpp"

#include <fmt/format.h>

#include "sim/machine/overrun.hpp"

namespace tensim {
namespace {

constexpr std::string_view kFirmwareHelp =
    "look for a null pointer, or a pointer from a CB that this core does not have";

KernelFault bad_access(std::string_view what, uint32_t address, const Processor& processor) {
    if (p150::is_register_address(address)) {
        return not_modelled(fmt::format("a {} the hardware register at {:#x}", what, address));
    }
    if (address < p150::kKernelConfigBase.offset) {
        return {kind::kWildAddress, fmt::format("{} address {:#x}, which holds the firmware", what, address),
                std::string(kFirmwareHelp)};
    }
    if (const riscv::Text& text = processor.kernel.image->text; address - text.base() < text.bytes().size()) {
        return {kind::kWildAddress,
                fmt::format("{} address {:#x}, which holds the kernel's code or constants", what, address)};
    }
    return {kind::kWildAddress, fmt::format("{} address {:#x}, where there is no memory", what, address),
            fmt::format("L1 ends at {:#x}, and this processor's own memory is {:#x} to {:#x}", p150::kL1Bytes,
                        p150::kLocalMemoryBase, p150::kLocalMemoryBase + processor.local.size())};
}

KernelFault stack_overflow(uint32_t sp, const Processor& processor) {
    constexpr uint32_t kFewCalls = 4;
    const uint32_t depth = processor.hart.stack.depth;
    const uint32_t globals = processor.kernel.image->globals_bytes;
    return {kind::kTooBig,
            fmt::format("the stack needs an estimated {} bytes{}, and {} has {} left beside {} bytes of globals",
                        processor.layout.stack_top - sp,
                        depth > kFewCalls ? fmt::format(" for {} nested calls", depth) : "", name_of(processor.id.risc),
                        processor.layout.room() - globals, globals),
            "keep large arrays in a circular buffer, and avoid deep recursion"};
}

}  // namespace

std::string describe(const Node& node, const Grid& grid) {
    const CoreCoord core = grid.core_at(node.index);
    return node.kind == Node::Kind::Dram ? fmt::format("DRAM bank {}", node.index)
                                         : fmt::format("the L1 of core ({},{})", core.x, core.y);
}

void throw_bad_range(std::string_view call, Access access, const Node& node, const Grid& grid, uint64_t offset,
                     uint64_t bytes) {
    const bool worker = node.kind == Node::Kind::Worker;
    if (worker && p150::is_register_address(offset)) {
        throw not_modelled(fmt::format("{} on the hardware register at {:#x}", call, offset));
    }
    const std::string what =
        fmt::format("{} {} {} bytes at {:#x} in {}", call, access == Access::Read ? "reads" : "writes", bytes, offset,
                    describe(node, grid));
    if (Memories::contains(node, offset, bytes)) {
        throw KernelFault(kind::kWildAddress, what + ", which hold the firmware", std::string(kFirmwareHelp));
    }
    const bool in_local_memory = worker && offset - p150::kLocalMemoryBase < p150::local_memory_bytes(Risc::Brisc);
    const KernelFault fault(
        kind::kWildAddress,
        fmt::format("{}, which ends at {:#x}", what, worker ? p150::kL1Bytes : p150::kDramBankBytes),
        in_local_memory ? "the NOC cannot reach a processor's stack or globals; use a circular buffer" : "");
    throw OverrunFault(fault, {{}, std::nullopt, node, offset, bytes, access == Access::Write});
}

std::string advice_for_target(NocCoord coord, const Grid& grid) {
    const CoreCoord logical{coord.x, coord.y};
    if (!grid.contains(logical)) {
        return "take the coordinates from the host's `worker_core_from_logical_core`";
    }
    return fmt::format("if logical core ({},{}) was meant, its NOC coordinates are ({},{})", logical.x, logical.y,
                       noc_coord_of(logical).x, noc_coord_of(logical).y);
}

void throw_bad_target(std::string_view call, const noc::Address& target, const Grid& grid) {
    const NocCoord coord = target.node;
    if (coord == p150::kPcieNode) {
        throw not_modelled(fmt::format("{} on host memory, through PCIe,", call));
    }
    const NocCoord last = noc_coord_of({grid.width - 1, grid.height - 1});
    std::string what = fmt::format("lies beyond the last worker of the {} x {} grid, NOC ({},{})", grid.width,
                                   grid.height, last.x, last.y);
    if (coord.x <= last.x && coord.y <= last.y) {
        what = coord.y < noc_coord_of({}).y ? "lies in the two rows that have no workers"
                                            : "lies in a column that has no workers";
    }
    throw KernelFault(
        kind::kNocBadTarget,
        fmt::format("{} addresses {:#x} at NOC ({},{}), which {}", call, target.offset, coord.x, coord.y, what),
        advice_for_target(coord, grid));
}

KernelFault fault_of(const riscv::Stop& stop, const Processor& processor) {
    using riscv::StopReason;
    switch (stop.reason) {
        case StopReason::BadLoad: return bad_access("load from", stop.detail, processor);
        case StopReason::BadStore: return bad_access("store to", stop.detail, processor);
        case StopReason::BadJump:
            return {kind::kWildAddress,
                    fmt::format("jump to address {:#x}, which is not in the kernel's code", stop.detail),
                    "look for a bad function pointer, or an array on the stack that was overrun"};
        case StopReason::Misaligned:
            return {kind::kWildAddress,
                    fmt::format("address {:#x} is not a multiple of the size that is loaded or stored", stop.detail),
                    "these processors have no misaligned accesses; use memcpy"};
        case StopReason::StackOverflow: return stack_overflow(stop.detail, processor);
        case StopReason::Csr:
            return not_modelled(fmt::format("the control and status register {:#x}", stop.detail >> 20));
        case StopReason::Breakpoint: return {kind::kIllegalInstruction, "ebreak, with no debugger attached"};
        default: break;
    }
    if (stop.detail == riscv::kTrapWord) {
        return {
            kind::kIllegalInstruction,
            "illegal instruction: a trap, from abort, __builtin_trap or code that the compiler took to be unreachable"};
    }
    return {kind::kIllegalInstruction, fmt::format("illegal instruction {:#010x}", stop.detail),
            "tensim runs RV32IM with Zba, Zbb and Zaamo; raw Tensix, floating-point and vector instructions are not "
            "modelled"};
}

}  // namespace tensim
