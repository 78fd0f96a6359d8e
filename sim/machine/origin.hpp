// Who did something, when, and from where in the kernel.
#pragma once

#include <cstdint>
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
