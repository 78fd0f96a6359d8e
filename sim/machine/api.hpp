// The table of API calls, and what a handler is given.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "kernels/include/tensim/abi.h"
#include "sim/arch/timing/param.hpp"
#include "sim/machine/chip.hpp"

namespace tensim {

namespace sfpu {
struct Entry;
}
struct CallContext;

// A handler that blocks must have changed nothing, because it is run again from the start.
using Handler = void (*)(CallContext&);

// What each kind of processor does for a call. Null means that it has no part in it.
struct Shares {
    Handler data_movement = nullptr;
    Handler unpack = nullptr;
    Handler math = nullptr;
    Handler pack = nullptr;

    [[nodiscard]] constexpr Handler of(Risc risc) const {
        switch (risc) {
            case Risc::Unpack: return unpack;
            case Risc::Math: return math;
            case Risc::Pack: return pack;
            default: return data_movement;
        }
    }

    [[nodiscard]] constexpr bool admits(Risc risc) const {
        return is_compute(risc) ? unpack != nullptr || math != nullptr || pack != nullptr : data_movement != nullptr;
    }
};

// Whether a call touches nothing that another agent can see now, so that it need not wait for the clock.
using PrivacyTest = bool (*)(const Core&, const Processor&);

struct ApiCall {
    std::string_view name;  // A literal.
    const timing::Param* cost;
    Shares shares;
    PrivacyTest is_private = nullptr;
    const sfpu::Entry* routine = nullptr;
    abi::Call id = abi::call_named(name.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
};

inline bool always(const Core& /*core*/, const Processor& /*processor*/) { return true; }

// For a call that meets only the other compute threads, whose handshakes carry their cycles. Stores and waits on words
// keep their place in the clock's order.
inline bool within_engine(const Core& core, const Processor& processor) {
    return !core.keeps_to_clock && core.word_waiters == 0 && core.deferred.earliest() > processor.hart.time;
}

// The table is put together from the rows that stand beside each group of handlers.
std::span<const ApiCall> api_calls();
const ApiCall* find_call(abi::Call id);

inline std::string_view name_of(abi::Call call) { return find_call(call)->name; }

inline abi::Call call_number_of(const riscv::Hart& hart) {
    return static_cast<abi::Call>(hart.x[riscv::kA7] & ((1U << abi::kCallBits) - 1));
}

inline uint32_t call_argument(const riscv::Hart& hart, size_t index) {
    constexpr std::array<uint8_t, abi::kMaxArguments> kRegisters{10, 11, 12, 13, 14, 15, 16, 5, 6, 7, 28, 29};
    return hart.x[kRegisters.at(index)];
}

struct CallContext {
    [[nodiscard]] uint32_t argument(size_t index) const { return call_argument(processor.hart, index); }
    [[nodiscard]] Core& core() const { return own_core; }
    [[nodiscard]] L1& l1() const { return chip.memories.l1[processor.id.core]; }

    // For bytes of L1 that decide what a call does. It throws if a timing-only run has skipped them.
    void require_real(L1Addr address, uint32_t bytes) const;

    void set_result(uint32_t value) const { processor.hart.x[riscv::kA0] = value; }
    void block(Wait wait) const { chip.block(processor, wait); }
    void stall_until(Cycles time) const {
        if (Cycles& own = processor.hart.time; time > own) {
            chip.observers.notify(Stalled{{own, origin.pc, origin.stack, origin.processor}, time, nullptr});
            own = time;
        }
    }

    // For a handshake between compute threads. The other thread may have met the condition while it ran ahead, and this
    // one then waits until `since`, as it would have if it had found the condition unmet.
    [[nodiscard]] bool awaits(Wait::Kind kind, bool met, Cycles since) const {
        const Wait wait{kind};
        if (!met) {
            block(wait);
        } else if (Cycles& own = processor.hart.time; since > own) {
            chip.observers.notify(Stalled{{own, origin.pc, origin.stack, origin.processor}, since, &wait});
            origin.cycle = own = since;
        }
        return met;
    }

    void hand_over(Wait::Kind kind) const { chip.wake(processor.id.core, kind, 0, origin.cycle); }

    void emit_edge(OrderingEdge::Side side, OrderingEdge::Channel channel, uint32_t index = 0,
                   uint32_t amount = 1) const {
        chip.observers.notify(OrderingEdge{origin, side, channel, processor.id.core, index, amount});
    }

    Chip& chip;
    Core& own_core;
    Processor& processor;
    const ApiCall& call;
    mutable Origin origin;  // Its cycle moves on if the call turns out to have waited.
    Cycles cost{};          // What the machine adds once the handler has returned.

    // Up to this cycle, the handler of a private call may run the processor on through more of the same, adding their
    // costs itself. It then says so, and leaves `origin` at the last.
    enum class WentOn : uint8_t { No, Partway, ToEndOfTurn };
    Cycles may_go_on_until{};
    WentOn went_on = WentOn::No;
};

}  // namespace tensim
