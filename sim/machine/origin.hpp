// Who did something, when, and from where in the kernel.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <unordered_map>
#include <vector>

#include "sim/arch/p150.hpp"
#include "sim/riscv/hart.hpp"

namespace tensim {

struct ProcessorId {
    uint8_t core = 0;  // The index in the grid.
    Risc risc = Risc::Brisc;
    auto operator<=>(const ProcessorId&) const = default;
};

// A handle to a call stack. Equal stacks have equal handles, and 0 is the empty one.
struct StackId {
    uint32_t index = 0;
    auto operator<=>(const StackId&) const = default;
};

struct Origin {
    Cycles cycle{};
    uint32_t pc = 0;
    StackId stack{};
    ProcessorId processor{};
};

// The same, but stored as it will be copied. A host stalls if it loads in wider pieces than it has just stored.
inline Origin in_one_piece(const Origin& origin) {
    using Head = uint64_t __attribute__((vector_size(16)));
    static_assert(offsetof(Origin, stack) == 12 && offsetof(Origin, processor) == sizeof(Head));
    const Head head{origin.cycle.count, origin.pc | uint64_t{origin.stack.index} << 32};
    const uint64_t tail = std::bit_cast<uint16_t>(origin.processor);
    Origin whole;
    std::memcpy(static_cast<void*>(&whole), &head, sizeof head);
    std::memcpy(reinterpret_cast<char*>(&whole) + sizeof head, &tail, sizeof tail);
    return whole;
}

// The call stacks that a program has used, as a tree of calls.
class StackTable {
public:
    StackId intern(const riscv::CallStack& stack);

    // One handle for an address and the calls that led to it, and the way back.
    StackId intern(const Origin& origin) { return child_of(origin.stack, origin.pc); }
    [[nodiscard]] Origin origin_at(StackId place, ProcessorId processor, Cycles cycle) const {
        return {cycle, entries_[place.index].call, entries_[place.index].parent, processor};
    }

    // The origin's own address, then the calls that led to it, innermost first.
    [[nodiscard]] std::vector<uint32_t> frames(const Origin& origin) const;

private:
    struct Entry {
        StackId parent;
        uint32_t call = 0;
    };

    StackId child_of(StackId parent, uint32_t call);

    std::vector<Entry> entries_{Entry{}};
    std::unordered_map<uint64_t, StackId> children_;
};

}  // namespace tensim
