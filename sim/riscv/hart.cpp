#include "sim/riscv/hart.hpp"

#include <cstring>
#include <utility>

#include "sim/riscv/costs.hpp"
#include "sim/riscv/polling.hpp"
#include "sim/riscv/turn.hpp"

namespace tensim::riscv {
namespace {

// Passes over the calls in which this kind of processor has no part.
class IdleServer {
public:
    explicit IdleServer(const Bus& bus) : bus_(bus) {}

    [[nodiscard]] bool serve(const Hart& hart, uint32_t /*pc*/, Cycles& /*time*/) const {
        return bus_.idle_calls->has(hart.x[kA7]);
    }

private:
    const Bus& bus_;
};

[[gnu::noinline]] Stop run_followed(Hart& hart, const Text& text, const Bus& bus, Limits limits) {
    IdleServer server(bus);
    return Turn<true, IdleServer>(hart, text, bus, limits, server).run();
}

bool adds_constant(const Instruction& in) { return in.op == Op::Addi || in.op == Op::Constant; }

// Most of a kernel's instructions only put a constant or a copy in a register, several in a row and then a call.
void fuse(std::span<Instruction> code) {
    constexpr std::array kAlone{Op::Add1, Op::Add2, Op::Add3, Op::Add4};
    constexpr std::array kWithCall{Op::Add1AndCall, Op::Add2AndCall, Op::Add3AndCall, Op::Add4AndCall};
    for (size_t first = 0; first < code.size(); ++first) {
        size_t count = 0;
        uint32_t cost = 0;
        for (; count < kAlone.size() && adds_constant(code[first + count]); ++count) {
            cost += code[first + count].cost;
        }
        code[first].fused = code[first].op;
        if (count != 0) {
            code[first].fused = (code[first + count].op == Op::Ecall ? kWithCall : kAlone)[count - 1];
            code[first].other_cost = static_cast<uint8_t>(cost);
        }
    }
}

}  // namespace

Text::Text(uint32_t base, std::vector<uint8_t> bytes) : base_(base), bytes_(std::move(bytes)) {
    bytes_.resize(round_up(bytes_.size(), 4));
    decoded_.reserve(bytes_.size() / 4 + 1);
    for (uint32_t offset = 0; offset < bytes_.size(); offset += 4) {
        uint32_t word = 0;
        std::memcpy(&word, &bytes_[offset], 4);
        decoded_.push_back(decode(word, base + offset));
        decoded_.back().address = base + offset;
    }
    price(decoded_);
    mark_polls(decoded_, base);
    const uint32_t end = base + static_cast<uint32_t>(bytes_.size());
    decoded_.push_back({.op = Op::EndOfText, .immediate = end, .address = end});
    fuse(decoded_);
}

[[gnu::flatten]] Stop run(Hart& hart, const Text& text, const Bus& bus, Limits limits) {
    if (hart.followed && bus.follower != nullptr) {
        return run_followed(hart, text, bus, limits);
    }
    IdleServer server(bus);
    return Turn<false, IdleServer>(hart, text, bus, limits, server).run();
}

Stop step(Hart& hart, const Text& text, const Bus& bus, Limits limits) {
    const bool followed = hart.followed && bus.follower != nullptr;
    IdleServer server(bus);
    return followed ? Turn<true, IdleServer>(hart, text, bus, limits, server).step()
                    : Turn<false, IdleServer>(hart, text, bus, limits, server).step();
}

std::optional<Cycles> time_round_loop(const Hart& start, Hart ahead, const Text& text, const Bus& bus) {
    constexpr int kMaxSteps = 48;
    const Bus trial = for_trial(bus);
    for (int steps = 0; steps < kMaxSteps && ahead.pc != start.pc; ++steps) {
        if (step(ahead, text, trial, {Cycles{0}, kNever}).reason != StopReason::Stepped) {
            return std::nullopt;
        }
    }
    const bool same = ahead.pc == start.pc && ahead.x == start.x && ahead.surprises == start.surprises &&
                      ahead.stack.depth == start.stack.depth;
    return same && ahead.time > start.time ? std::optional(ahead.time - start.time) : std::nullopt;
}

std::optional<Poll> find_poll(Hart hart, const Text& text, Bus bus,
                              const std::function<bool(const Hart&)>& answers_zero) {
    constexpr int kSettlingSteps = 16;  // The first turns may still hold values from before the loop.
    constexpr int kMaxSteps = 96;
    bus = for_trial(bus);
    hart.polls_left = kMaxSteps;
    std::optional<Poll> poll;
    Hart start;
    for (int step = 0; step < kMaxSteps; ++step) {
        if (step == kSettlingSteps) {
            start = hart;
            poll.reset();
        }
        hart.time = Cycles{1};
        Stop stop = run(hart, text, bus, {.shared = Cycles{0}, .total = Cycles{0}});
        if (stop.reason == StopReason::SharedAccess) {
            poll = poll.value_or(Poll{hart, L1Addr{stop.detail}});
            stop = run(hart, text, bus, {.shared = kNever, .total = Cycles{0}});
        }
        if (stop.reason == StopReason::Ecall && answers_zero(hart)) {
            poll = Poll{hart, std::nullopt};
            hart.x[kA0] = 0;
            hart.pc += 4;
        } else if (stop.reason != StopReason::TurnOver) {
            break;
        }
        if (step >= kSettlingSteps && hart.pc == start.pc && hart.x == start.x) {
            return poll;
        }
    }
    return std::nullopt;
}

}  // namespace tensim::riscv
