#include "sim/machine/origin.hpp"

#include <algorithm>
#include <utility>

namespace tensim {

StackId StackTable::child_of(StackId parent, uint32_t call) {
    // Recursion can visit any number of stacks. Past this many, a new one is known by its outer calls.
    constexpr size_t kMaxEntries = size_t{1} << 18;
    const uint64_t key = uint64_t{parent.index} << 32 | call;
    if (const auto known = children_.find(key); known != children_.end()) {
        return known->second;
    }
    if (entries_.size() == kMaxEntries) {
        return parent;
    }
    entries_.push_back({parent, call});
    return children_[key] = StackId{static_cast<uint32_t>(entries_.size() - 1)};
}

StackId StackTable::intern(const riscv::CallStack& stack) {
    StackId id;
    for (uint32_t level = 0; level < std::min(stack.depth, riscv::CallStack::kKept); ++level) {
        const StackId parent = std::exchange(id, child_of(id, stack.calls[level]));
        if (id == parent) {
            break;
        }
    }
    return id;
}

std::vector<uint32_t> StackTable::frames(const Origin& origin) const {
    std::vector<uint32_t> frames{origin.pc};
    for (StackId id = origin.stack; id.index != 0; id = entries_[id.index].parent) {
        frames.push_back(entries_[id.index].call);
    }
    return frames;
}

}  // namespace tensim
