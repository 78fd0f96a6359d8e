// A RISC-V processor's state, and the interpreter that advances it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sim/arch/units.hpp"
#include "sim/riscv/instruction.hpp"
#include "sim/riscv/watch.hpp"

namespace tensim::riscv {

// Code and constants, decoded once and shared by every processor that runs them.
class Text {
public:
    Text(uint32_t base, std::vector<uint8_t> bytes);

    [[nodiscard]] uint32_t base() const { return base_; }
    [[nodiscard]] std::span<const uint8_t> bytes() const { return bytes_; }
    [[nodiscard]] bool is_instruction(uint32_t address) const {
        return address - base_ < bytes_.size() && address % 4 == 0;
    }
    [[nodiscard]] const Instruction* at(uint32_t address) const { return &decoded_[(address - base_) / 4]; }

private:
    uint32_t base_;
    std::vector<uint8_t> bytes_;
    std::vector<Instruction> decoded_;
};

// The addresses of the calls in progress, so that finding a kernel's line needs no unwinding.
struct CallStack {
    static constexpr uint32_t kKept = 32;  // Deeper calls are counted, not recorded.
    uint32_t depth = 0;
    uint32_t changes = 0;
    std::array<uint32_t, kKept> calls{};
};

struct StoreQueue {
    Cycles drained{};
    uint32_t last_line = ~0U;  // Neighbouring stores to L1 merge within 16 bytes.
};

struct Hart {
    static constexpr int32_t kPollsBeforeRest = 8;

    std::array<uint32_t, 33> x{};
    uint32_t pc = 0;
    bool followed = false;                  // By the bus's follower, if it has one.
    int32_t polls_left = kPollsBeforeRest;  // Before the caller is asked whether the loop can rest.
    Cycles time{};
    StoreQueue stores{};
    CallStack stack{};
    std::array<uint8_t, 256> surprises{};  // For each branch, a two-bit count of going against the first guess.
};

inline constexpr unsigned kL1PageShift = 12;

inline constexpr uint32_t kUntagged = ~0U;

// A write to L1, and the cycle at which it takes effect.
struct TimedWrite {
    Cycles time{};
    L1Addr address{};
    uint32_t bytes = 0;
    uint32_t word = 0;
    uint32_t tag = kUntagged;  // Who made it, if an observer wants to know.
};

// Member by member: a whole one would be read back from the stack in wider pieces than it was written in, which stalls.
inline void append(std::vector<TimedWrite>& writes, const TimedWrite& write) {
    TimedWrite& added = writes.emplace_back();
    added.time = write.time;
    added.address = write.address;
    added.bytes = write.bytes;
    added.word = write.word;
    added.tag = write.tag;
}

inline constexpr size_t kMaxDeferredWrites = 1024;

// Values of a7 for which an `ecall` does nothing and takes no time. It may forget any.
class IdleCalls {
public:
    constexpr IdleCalls() { words_[0] = 1; }

    [[nodiscard]] bool has(uint32_t word) const { return words_[word % words_.size()] == word; }
    void add(uint32_t word) { words_[word % words_.size()] = word; }

private:
    std::array<uint32_t, 256> words_{};  // An empty place holds a word that belongs elsewhere.
};

inline constexpr IdleCalls kNoIdleCalls;

// The memories as one processor sees them.
struct Bus {
    uint8_t* l1 = nullptr;
    const uint8_t* l1_page_present = nullptr;  // One flag for each page.
    uint8_t* local = nullptr;
    uint32_t local_bytes = 0;
    uint32_t stack_limit = 0;
    bool read_only = false;
    bool report_l1_stores = false;
    std::vector<TimedWrite>* deferred_stores = nullptr;  // Takes the stores that come too late for `Limits::shared`.
    AccessLog* log = nullptr;                            // The caller empties it after each turn.
    Follower* follower = nullptr;
    const IdleCalls* idle_calls = &kNoIdleCalls;
};

// For running a copy of a hart, which must leave no trace.
constexpr Bus for_trial(Bus bus) {
    bus.read_only = true;
    bus.deferred_stores = nullptr;
    bus.log = nullptr;
    bus.follower = nullptr;
    bus.idle_calls = &kNoIdleCalls;
    return bus;
}

struct Limits {
    Cycles shared;  // L1 may be touched up to this cycle; later, another agent could come first.
    Cycles total;   // The first jump taken at or after this cycle ends the turn.
};

// Except after `TurnOver`, `Stepped` and `Stored`, `pc` is left at the instruction, which has had no effect.
enum class StopReason : uint8_t {
    TurnOver,
    Stepped,
    SharedAccess,
    Polling,  // At a load of a polling loop, with no polls left.
    Ecall,
    Stored,
    AbsentPage,
    Watched,  // The log must be emptied, or the hart has begun or ceased to be followed.
    BadLoad,
    BadStore,
    BadJump,
    Misaligned,
    StackOverflow,
    Illegal,
    Csr,
    Breakpoint,
};

struct Stop {
    StopReason reason = StopReason::TurnOver;
    bool touched_l1 = false;  // Since the call began.
    uint32_t detail = 0;      // The address, or the instruction word.
};

Stop run(Hart& hart, const Text& text, const Bus& bus, Limits limits);

// The same, but for one instruction at most.
Stop step(Hart& hart, const Text& text, const Bus& bus, Limits limits);

// The cycles from `start` until `ahead` comes back to the same state, if it does so with no store, load from L1 or
// call.
std::optional<Cycles> time_round_loop(const Hart& start, Hart ahead, const Text& text, const Bus& bus);

// A load or a call in a loop that cannot end until someone else acts.
struct Poll {
    Hart hart;                      // As it stands at that instruction.
    std::optional<L1Addr> address;  // Of a load.
};

// Runs a copy of the hart, to see whether it comes back to the same state with no store. `answers_zero` says whether
// the hart is at an `ecall` that would only return 0.
std::optional<Poll> find_poll(Hart hart, const Text& text, Bus bus,
                              const std::function<bool(const Hart&)>& answers_zero);

}  // namespace tensim::riscv
