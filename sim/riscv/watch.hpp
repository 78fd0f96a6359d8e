// What the interpreter shows to the checks. None of it changes a value or a cycle.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/arch/units.hpp"
#include "sim/riscv/instruction.hpp"

namespace tensim::riscv {

struct Hart;

// A load or a store that touches L1. An atomic is one of each, and both count as polling.
struct L1Access {
    Cycles time{};
    uint32_t pc = 0;
    uint32_t address = 0;
    uint32_t value = 0;
    uint16_t bytes = 0;
    bool is_store = false;
    Polling polling = Polling::No;
};

// The turn ends before this overflows, and before the call stack changes under its entries.
struct AccessLog {
    static constexpr uint32_t kCapacity = 256;

    struct Hull {
        void add(uint32_t from, uint32_t to) { *this = {std::min(first, from), std::max(end, to)}; }

        uint32_t first = ~0U;
        uint32_t end = 0;
    };

    // Member by member, as in `append`.
    static void put(L1Access& entry, const L1Access& access) {
        entry.time = access.time;
        entry.pc = access.pc;
        entry.address = access.address;
        entry.value = access.value;
        entry.bytes = access.bytes;
        entry.is_store = access.is_store;
        entry.polling = access.polling;
    }

    void add(const L1Access& access) {
        put(entries[count++], access);
        (access.is_store ? stored : loaded).add(access.address, access.address + access.bytes);
        polls = polls || access.polling != Polling::No;
    }

    void clear() {
        count = 0;
        loaded = stored = {};
        polls = false;
    }

    uint32_t count = 0;
    bool polls = false;
    Hull loaded;
    Hull stored;
    std::array<L1Access, kCapacity + 1> entries{};
};

// Follows undefined data through one processor. While it holds none, the interpreter only looks at `lines`.
class Follower {
public:
    static constexpr unsigned kLineShift = 5;

    // An address that an accessor has made, and the base that it made it from.
    struct Derived {
        uint32_t base = 0;
        uint32_t address = 0;
    };

    Follower() = default;
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;
    virtual ~Follower() = default;

    // For an access to a line of L1 that is not wholly defined.
    [[nodiscard]] virtual bool is_defined(uint32_t address, uint32_t bytes) const = 0;
    virtual void define(uint32_t address, uint32_t bytes) = 0;

    // While the hart is `followed`, these surround each instruction. `after` does not come if it had no effect, and
    // returns whether the processor still holds undefined data.
    virtual void before(const Hart& hart, const Instruction& instruction) = 0;
    virtual bool after(const Hart& hart, const Instruction& instruction) = 0;

    const uint8_t* lines = nullptr;  // Zero for each line of L1 that is wholly defined.
    uint32_t derived_count = 0;
    std::array<Derived, 8> derived{};  // The latest, as a ring.
};

}  // namespace tensim::riscv
