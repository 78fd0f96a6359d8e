#include "sim/riscv/hart.hpp"

#include <cstring>
#include <utility>

#include "sim/riscv/costs.hpp"
#include "sim/riscv/fusion.hpp"
#include "sim/riscv/polling.hpp"
#include "sim/riscv/turn.hpp"

namespace tensim::riscv {
namespace {

[[gnu::noinline]] Stop run_followed(Hart& hart, const Text& text, const Bus& bus, Limits limits) {
    IdleServer server(bus);
    return Turn<true, IdleServer>(hart, text, bus, limits, server).run();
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
    fuse(decoded_, base);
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
