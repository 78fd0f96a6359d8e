#include "sim/machine/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "sim/machine/address_faults.hpp"
#include "sim/machine/api.hpp"
#include "sim/machine/cb_calls.hpp"
#include "sim/machine/deadlock.hpp"
#include "sim/machine/loader.hpp"
#include "sim/machine/transfers.hpp"

namespace tensim {
namespace {

// How often the machine looks for a deadlock and returns to its caller.
constexpr Cycles kTickPeriod{16384};

// Null if the processor may not make such a call.
const ApiCall* call_of(const Processor& processor) {
    const uint32_t number = processor.hart.x[riscv::kA7] & ((1U << abi::kCallBits) - 1);
    return number < kApiCalls.size() && kApiCalls[number].shares.admits(processor.id.risc) ? &kApiCalls[number]
                                                                                           : nullptr;
}

// On a card, a call in which a compute thread has no part is not even compiled into it.
bool skips_call(const Processor& processor) {
    const ApiCall* call = call_of(processor);
    return call != nullptr && call->shares.of(processor.id.risc) == nullptr;
}

Cycles latest_processor_time(const Chip& chip) {
    Cycles latest;
    for (const Core& core : chip.cores) {
        for (const Processor& processor : core.processors) {
            latest = std::max(latest, processor.hart.time);
        }
    }
    return latest;
}

}  // namespace

Machine::Machine(Memories& memories, const ProgramLaunch& program)
    : chip_(std::make_unique<Chip>(memories)), cycle_limit_(program.cycle_limit) {
    load_program(*chip_, program);
    unfinished_ = chip_->queue.size();
    schedule_tick();
}

Machine::~Machine() = default;

void Machine::add_observer(Observer& observer) { chip_->observers.push_back(&observer); }

Findings& Machine::findings() { return chip_->findings; }

std::vector<uint32_t> Machine::frames(const Origin& origin) const { return chip_->stacks.frames(origin); }

Cycles Machine::cycles() const { return unfinished_ == 0 ? last_end_ : chip_->now; }

void Machine::interrupt() {
    chip_->findings.add({kind::kInterrupted, Severity::Error, fmt::format("interrupted at cycle {}", chip_->now.count),
                         positions(*chip_)});
}

Machine::Status Machine::advance() {
    Chip& chip = *chip_;
    while (!chip.findings.has_error()) {
        if (chip.queue.size() == 0) {
            return Status::Finished;
        }
        const Event event = chip.queue.pop();
        chip.now = chip.queue.now();
        switch (event.kind) {
            case Event::Kind::Resume: run(chip.cores[event.core].processors[event.unit]); break;
            case Event::Kind::PayloadSent: send_payload(chip, event.value); break;
            case Event::Kind::PacketStep: step_packet(chip, event.value); break;
            case Event::Kind::PagesReceived:
            case Event::Kind::PagesAcked: calls::publish_counter(chip, event); break;
            case Event::Kind::Tick: return tick();
        }
    }
    return Status::Stopped;
}

void Machine::schedule_tick() {
    next_tick_ = chip_->now + kTickPeriod;
    if (chip_->now <= cycle_limit_ && cycle_limit_ < next_tick_) {
        next_tick_ = cycle_limit_ + Cycles{1};
    }
    chip_->queue.push(next_tick_, {.kind = Event::Kind::Tick});
}

Machine::Status Machine::tick() {
    Chip& chip = *chip_;
    if (unfinished_ == 0) {
        return Status::Running;  // What is still in flight lands, with no more ticks.
    }
    if (std::optional<Finding> deadlock = find_deadlock(chip)) {
        chip.now = latest_processor_time(chip);
        chip.findings.add(std::move(*deadlock));
    } else if (chip.now > cycle_limit_) {
        chip.now = cycle_limit_;
        chip.findings.add({kind::kCycleLimit, Severity::Error,
                           fmt::format("the program is still running at the limit of {} cycles", cycle_limit_.count),
                           positions(chip), "look for a loop that never ends, or raise the limit with --max-cycles"});
    } else {
        schedule_tick();
        return Status::Running;
    }
    return Status::Stopped;
}

// A processor runs ahead of the clock for as long as nobody could tell. Before it touches anything shared,
// or fails, it lets every earlier event happen.
void Machine::run(Processor& processor) {
    using riscv::StopReason;
    Chip& chip = *chip_;
    riscv::Hart& hart = processor.hart;
    const riscv::Bus bus = chip.bus_of(processor);
    hart.time = chip.now;
    for (;;) {
        const riscv::Stop stop =
            riscv::run(hart, processor.kernel.image->text, bus, {chip.queue.next_time(), next_tick_});
        if (stop.reason == StopReason::Ecall && skips_call(processor)) {
            hart.pc += 4;
        } else if (stop.reason == StopReason::AbsentPage) {
            chip.memories.l1[processor.id.core].span(L1Addr{stop.detail}, 1);
        } else if (stop.reason == StopReason::Stored) {
            chip.now = std::min(hart.time, chip.queue.next_time());
            chip.l1_changed(processor.id.core, L1Addr{stop.detail}, 1);
        } else if (stop.reason == StopReason::TurnOver || hart.time > chip.queue.next_time()) {
            chip.resume(processor.id, hart.time);
            return;
        } else {
            chip.now = hart.time;
            if (stop.reason != StopReason::Ecall) {
                chip.findings.add(fault_of(stop, processor), chip.origin_of(processor));
                return;
            }
            if (!serve_call(processor)) {
                return;
            }
        }
    }
}

// Returns whether the processor can go on.
bool Machine::serve_call(Processor& processor) {
    Chip& chip = *chip_;
    riscv::Hart& hart = processor.hart;
    const Origin origin = chip.origin_of(processor);
    const ApiCall* call = call_of(processor);
    if (call == nullptr) {
        chip.findings.add({kind::kIllegalInstruction, "ecall, which has no meaning on this processor"}, origin);
        return false;
    }
    CallContext context{chip, processor, *call, origin};
    try {
        call->shares.of(processor.id.risc)(context);
    } catch (const KernelFault& fault) {
        chip.findings.add(fault, origin);
        return false;
    }
    if (processor.state == Processor::State::Blocked) {
        return false;
    }
    const uint32_t constants = (hart.x[riscv::kA7] >> abi::kCallBits) & ((1U << call->arguments) - 1);
    chip.notify(&Observer::on_call, {origin, call->id, {&hart.x[riscv::kA0], call->arguments}, constants});
    if (processor.state == Processor::State::Finished) {
        last_end_ = std::max(last_end_, hart.time);
        --unfinished_;
    }
    if (processor.state == Processor::State::Finished || chip.findings.has_error()) {
        return false;
    }
    hart.time += call->cost->cycles +
                 timing::kRuntimeArgument.cycles * (call->arguments - static_cast<uint32_t>(std::popcount(constants)));
    hart.pc += 4;
    return true;
}

}  // namespace tensim
