#include "sim/machine/origin.hpp"

#include <algorithm>

namespace tensim {

StackId StackTable::intern(const riscv::CallStack& stack) {
    // Recursion can visit any number of stacks. Past this many, a new one is known by its outer calls.
    constexpr size_t kMaxEntries = size_t{1} << 18;
    StackId id;
    for (uint32_t level = 0; level < std::min(stack.depth, riscv::CallStack::kKept); ++level) {
        const uint64_t key = uint64_t{id.index} << 32 | stack.calls[level];
        if (const auto known = children_.find(key); known != children_.end()) {
            id = known->second;
        } else if (entries_.size() < kMaxEntries) {
            entries_.push_back({id, stack.calls[level]});
            id = children_[key] = StackId{static_cast<uint32_t>(entries_.size() - 1)};
        } else {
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
