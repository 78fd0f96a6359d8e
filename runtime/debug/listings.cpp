// The commands that list the chip's state at the current cycle.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/table.hpp"
#include "runtime/debug/commands.hpp"
#include "sim/debug/memory_view.hpp"

namespace tensim::debug {
namespace {

// The selected thread's core, or with `all` each core that has a kernel.
std::vector<uint8_t> take_cores(Asking& asking) {
    if (!asking.words.flag("all")) {
        return {asking.thread.core};
    }
    std::vector<uint8_t> cores;
    std::ranges::transform(asking.target.threads(), std::back_inserter(cores), &ProcessorId::core);
    cores.erase(std::unique(cores.begin(), cores.end()), cores.end());
    return cores;
}

template <typename Concerns>
std::string waiters(const Target& target, const Core& core, Concerns concerns) {
    std::vector<std::string> parts;
    for (const Processor& processor : core.processors) {
        if (const Wait& wait = processor.wait; processor.state == Processor::State::Blocked && concerns(wait)) {
            const std::string_view unit = wait.kind == Wait::Kind::CbSpace ? "free page" : "page";
            parts.push_back(fmt::format("{} for {}", target.role_of(processor.id),
                                        wait.is_on_word() ? std::to_string(wait.wanted) : counted(wait.wanted, unit)));
        }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

// A compute thread counts a push or a pop before its unit has drained and others can see it.
uint64_t pages_through(const Core& core, uint32_t index, const CbEnd& end, uint16_t abi::CbInterface::*count) {
    if (!end.owner || !is_compute(*end.owner) || end.owner == Risc::Math) {
        return end.pages;
    }
    const Processor& owner = core.processors[static_cast<size_t>(*end.owner)];
    const abi::CbInterface& fifo = owner.fifo(index);
    return end.pages + static_cast<uint16_t>(fifo.*count - end.counter());
}

Row cb_row(const Target& target, const Core& core, uint32_t index) {
    const CbState& cb = core.cbs[index];
    const auto owner = [&](const CbEnd& end) {
        return end.owner ? target.role_of({static_cast<uint8_t>(core.node.index), *end.owner}) : "-";
    };
    const auto kernel =
        std::ranges::find_if(core.processors, [](const Processor& p) { return p.kernel.formats != nullptr; });
    const std::optional<TileFormat> tile = (*kernel->kernel.formats)[index];
    const uint64_t pushed = pages_through(core, index, cb.back, &abi::CbInterface::tiles_received);
    const uint64_t popped = pages_through(core, index, cb.front, &abi::CbInterface::tiles_acked);
    return {target.name_of(core.node),
            std::to_string(index),
            tile ? std::string(facts_of(tile->format).name) : "-",
            fmt::format("{:#x}", cb.placement.base.offset),
            fmt::format("{} x {} B", cb.placement.pages(), cb.placement.page_bytes),
            std::to_string(static_cast<int64_t>(pushed - popped)),
            std::to_string(pushed),
            std::to_string(popped),
            owner(cb.back),
            owner(cb.front),
            waiters(target, core, [&](const Wait& wait) {
                return (wait.kind == Wait::Kind::CbPages || wait.kind == Wait::Kind::CbSpace) && wait.object == index;
            })};
}

std::string_view stage_of(const Packet& packet) {
    switch (packet.step) {
        case Packet::Step::Travel: return "on its way out";
        case Packet::Step::Respond: return "being served";
        case Packet::Step::Land: return "not landed";
        default: return "landed, not acknowledged";
    }
}

std::string listed(const std::vector<Row>& rows, std::string_view otherwise) {
    return rows.size() > 1 ? table(rows, "") : fmt::format("{}\n", otherwise);
}

}  // namespace

std::string list_cbs(Asking& asking) {
    const Chip& chip = asking.target.timeline().now().chip();
    std::vector<Row> rows{
        {"core", "CB", "format", "address", "pages", "filled", "pushed", "popped", "producer", "consumer", "waiting"}};
    for (const uint8_t core : take_cores(asking)) {
        for (uint32_t index = 0; index < p150::kCbCount; ++index) {
            if (chip.cores[core].cbs[index].placement.page_bytes != 0) {
                rows.push_back(cb_row(asking.target, chip.cores[core], index));
            }
        }
    }
    return listed(rows, "no CB is declared here");
}

std::string list_waits(Asking& asking) {
    Target& target = asking.target;
    Chip& chip = target.timeline().now().chip();
    const bool all = asking.words.flag("all");
    std::vector<Row> rows{{"thread", "cycle", "line", "state"}};
    for (const ProcessorId thread : target.threads()) {
        if (Processor& processor = chip.processor(thread); all || asking.conditions.focus.has_core(thread.core)) {
            rows.push_back({target.name_of(thread), std::to_string(processor.hart.time.count),
                            target.line_of(chip.origin_of(processor)), target.state_of(thread)});
        }
    }
    return listed(rows, "no thread is in focus");
}

std::string list_transfers(Asking& asking) {
    constexpr std::array<std::string_view, 3> kKinds{"read", "write", "increment"};
    Target& target = asking.target;
    Chip& chip = target.timeline().now().chip();
    const bool all = asking.words.flag("all");
    const uint8_t core = asking.thread.core;
    std::vector<Packet> packets = chip.packets.in_use();
    // A read within one L1 takes no packet.
    for (Core& each : chip.cores) {
        each.deferred.visit([&](Risc risc, const riscv::TimedWrite& write, bool is_copy) {
            const ProcessorId id{static_cast<uint8_t>(each.node.index), risc};
            if (is_copy && write.time > std::max(chip.now, chip.processor(id).hart.time)) {
                packets.push_back({.origin = chip.stacks.origin_at({write.tag}, id, write.time),
                                   .remote = each.node,
                                   .remote_offset = write.word,
                                   .local = write.address,
                                   .bytes = write.bytes});
            }
        });
    }
    std::ranges::sort(packets, {}, [](const Packet& packet) { return packet.origin.cycle; });
    std::vector<Row> rows{{"issued by", "line", "cycle", "kind", "bytes", "from", "to", "state"}};
    for (const Packet& packet : packets) {
        const ProcessorId issuer = packet.origin.processor;
        if (!all && issuer.core != core && (packet.remote.kind == Node::Kind::Dram || packet.remote.index != core)) {
            continue;
        }
        const std::string local =
            packet.kind == TransferKind::Increment
                ? fmt::format("+{}", packet.value)
                : fmt::format("{} {:#x}", target.name_of(chip.cores[issuer.core].node), packet.local.offset);
        const std::string remote = fmt::format("{} {:#x}", target.name_of(packet.remote), packet.remote_offset);
        const bool reads = packet.kind == TransferKind::Read;
        rows.push_back({target.name_of(issuer), target.line_of(packet.origin),
                        std::to_string(packet.origin.cycle.count),
                        std::string(kKinds.at(static_cast<size_t>(packet.kind))), std::to_string(packet.bytes),
                        reads ? remote : local, reads ? local : remote, std::string(stage_of(packet))});
    }
    return listed(rows, "nothing is in flight");
}

std::string list_semaphores(Asking& asking) {
    Target& target = asking.target;
    Chip& chip = target.timeline().now().chip();
    std::vector<Row> rows{{"core", "id", "address", "value", "waiting"}};
    for (const uint8_t core : take_cores(asking)) {
        const CoreCoord place = target.grid().core_at(core);
        for (const SemaphoreSpec& semaphore : target.program().semaphores) {
            if (!contains(semaphore.cores, place)) {
                continue;
            }
            const uint32_t address = chip.semaphores.offset + semaphore.id * p150::kSemaphoreStride;
            uint32_t value = 0;
            read_node(chip, chip.cores[core].node, address, {reinterpret_cast<uint8_t*>(&value), sizeof value});
            rows.push_back({target.name_of(chip.cores[core].node), std::to_string(semaphore.id),
                            fmt::format("{:#x}", address), std::to_string(value),
                            waiters(target, chip.cores[core],
                                    [&](const Wait& wait) { return wait.is_on_word() && wait.object == address; })});
        }
    }
    return listed(rows, "no semaphore is declared here");
}

std::string list_tensors(Asking& asking) {
    std::vector<Row> rows{{"name", "address", "memory", "dtype", "layout", "shape", "pages"}};
    for (const auto& [id, allocation] : asking.target.device().allocations()) {
        const Paging& paging = allocation.tensor.paging;
        const TensorSpec& spec = paging.spec();
        if (allocation.live) {
            rows.push_back({allocation.name, fmt::format("{:#x}", allocation.tensor.address),
                            spec.memory == MemoryKind::Dram ? "DRAM" : "L1", std::string(facts_of(spec.format).name),
                            spec.layout == Layout::Tile ? "tile" : "row-major", fmt::format("{}", spec.shape),
                            fmt::format("{} x {} B", paging.pages(), paging.page_bytes())});
        }
    }
    return listed(rows, "there is no tensor");
}

std::string show_cycle(Asking& asking) {
    Chip& chip = asking.target.timeline().now().chip();
    return fmt::format("{} is at cycle {}, and the NOCs at {}\n", asking.target.name_of(asking.thread),
                       chip.processor(asking.thread).hart.time.count, chip.now.count);
}

}  // namespace tensim::debug
