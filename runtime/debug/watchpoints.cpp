#include "runtime/debug/watchpoints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tensim::debug {
namespace {

constexpr size_t kMaxWatches = 64;

auto find(std::vector<Watch>& watches, uint32_t address, uint32_t bytes) {
    return std::ranges::find_if(watches, [&](const Watch& watch) {
        return watch.from_client && watch.address == address && watch.bytes == bytes;
    });
}

}  // namespace

bool Watchpoints::insert(const Target& target, ProcessorId selected, uint32_t address, uint32_t bytes) {
    if (const auto old = find(removed_, address, bytes); old != removed_.end()) {
        conditions_.watches.push_back(*old);
        removed_.erase(old);
        return true;
    }
    const bool is_local = address >= p150::kLocalMemoryBase &&
                          uint64_t{address} + bytes <= p150::kLocalMemoryBase + p150::local_memory_bytes(selected.risc);
    if (bytes == 0 || (!is_local && !L1::contains(address, bytes)) || conditions_.watches.size() >= kMaxWatches) {
        return false;
    }
    const Node node = target.grid().worker(target.grid().core_at(selected.core));
    conditions_.watches.push_back({++conditions_.last_watch, node,
                                   is_local ? std::optional(selected.risc) : std::nullopt, address, bytes,
                                   is_local ? fmt::format("{:#x} of {}", address, target.name_of(selected))
                                            : fmt::format("L1 {:#x} of core {}", address, target.name_of(node)),
                                   true});
    return true;
}

void Watchpoints::remove(uint32_t address, uint32_t bytes) {
    if (const auto watch = find(conditions_.watches, address, bytes); watch != conditions_.watches.end()) {
        removed_.push_back(*watch);
        conditions_.watches.erase(watch);
    }
}

void Watchpoints::clear() {
    std::erase_if(conditions_.watches, [](const Watch& watch) { return watch.from_client; });
    removed_.clear();
    fired_.reset();
    owes_step_ = false;
}

void Watchpoints::fired(const Watch& watch) {
    fired_ = watch;
    owes_step_ = steers_ = true;
}

bool Watchpoints::takes_no_step() {
    if (std::exchange(owes_step_, false)) {
        return true;
    }
    fired_.reset();
    removed_.clear();
    return false;
}

ProcessorId Watchpoints::reader_of(ProcessorId selected, uint32_t address) {
    if (fired_ && address - fired_->address < fired_->bytes) {
        const ProcessorId owner{static_cast<uint8_t>(fired_->node.index), fired_->local_to.value_or(selected.risc)};
        return steers_ ? owner : selected;
    }
    // A new watchpoint starts with a read, so one that follows this read is meant for this thread.
    std::erase_if(removed_, [&](const Watch& watch) {
        return watch.address == address &&
               (watch.node.index != selected.core || watch.local_to.value_or(selected.risc) != selected.risc);
    });
    return selected;
}

}  // namespace tensim::debug
