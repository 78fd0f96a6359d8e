#include "sim/machine/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/machine/address_faults.hpp"
#include "sim/machine/api.hpp"
#include "sim/machine/call_cache.hpp"
#include "sim/machine/cb_calls.hpp"
#include "sim/machine/compute/vector_code_calls.hpp"
#include "sim/machine/deadlock.hpp"
#include "sim/machine/loader.hpp"
#include "sim/machine/overrun.hpp"
#include "sim/machine/spinning.hpp"
#include "sim/machine/transfers.hpp"
#include "sim/riscv/turn.hpp"

namespace tensim {
namespace {

// How often the machine looks for a deadlock and returns to its caller.
constexpr Cycles kTickPeriod{16384};

void settle_all(Chip& chip, Cycles time) {
    for (uint32_t core = 0; core < chip.cores.size(); ++core) {
        chip.settle(core, time);
    }
}

uint32_t bytes_accessed_at(const Processor& processor, uint32_t pc) {
    using riscv::Op;
    const Op op = processor.kernel.image->text.at(pc)->op;
    if (op == Op::Lb || op == Op::Lbu || op == Op::Sb) {
        return 1;
    }
    return op == Op::Lh || op == Op::Lhu || op == Op::Sh ? 2 : 4;
}

// A store ends a turn if another processor waits on a word, or if observers want to know of it.
void after_store(Chip& chip, Processor& processor, const riscv::Bus& bus, L1Addr address) {
    if (chip.observers.watch<BytesWritten>()) {
        Origin origin = chip.origin_of(processor);
        origin.pc -= 4;
        std::vector<riscv::TimedWrite>* deferred = bus.deferred_stores;
        if (deferred != nullptr && !deferred->empty() && deferred->back().tag == riscv::kUntagged) {
            deferred->back().tag = chip.tag_of(origin);
        } else {
            chip.observers.notify(BytesWritten{origin, BytesWritten::Cause::Store,
                                               address_in(chip.cores[processor.id.core].node, address.offset),
                                               bytes_accessed_at(processor, origin.pc)});
        }
    }
    if (bus.deferred_stores == nullptr) {
        chip.now = std::min(processor.hart.time, chip.queue.next_time());
        chip.l1_changed(processor.id.core, address, 1);
    }
}

[[gnu::noinline]] void announce_accesses(Chip& chip, Processor& processor) {
    riscv::AccessLog& log = chip.accesses;
    if (log.count == 0) {
        return;
    }
    const L1Accessed event{processor.id,
                           chip.origin_of(processor).stack,
                           {log.entries.data(), log.count},
                           {log.loaded.first, log.loaded.end},
                           {log.stored.first, log.stored.end},
                           log.polls};
    log.clear();
    chip.observers.notify(event);
}

// The usual case is inlined, as most turns of the interpreter are only a few instructions long.
template <bool kGeneral>
[[gnu::always_inline]] inline riscv::Stop interpret(Chip& chip, Core& core, Processor& processor, const riscv::Bus& bus,
                                                    Cycles until, bool steps) {
    riscv::Hart& hart = processor.hart;
    const riscv::Text& text = processor.kernel.image->text;
    const riscv::Limits limits{earlier(chip.queue.next_time(), core.deferred.earliest() - Cycles{1}), until};
    riscv::IdleServer server(bus);
    const riscv::Stop stop = kGeneral || hart.followed
                                 ? (steps ? riscv::step : riscv::run)(hart, text, bus, limits)
                                 : riscv::Turn<false, riscv::IdleServer>(hart, text, bus, limits, server).run();
    if (stop.touched_l1) {
        core.deferred.note_stores(processor.id.risc);
        announce_accesses(chip, processor);
    }
    return stop;
}

[[gnu::noinline]] void report_illegal_call(Chip& chip, Processor& processor) {
    chip.findings.add({kind::kIllegalInstruction, "ecall, which has no meaning on this processor"},
                      chip.origin_of(processor));
}

bool end_turn(Chip& chip, const Processor& processor) {
    chip.resume(processor.id, processor.hart.time);
    return false;
}

// For another kind of event this is wasted, which costs less than a branch.
void prefetch_next(const Chip& chip) {
    const Event next = chip.queue.peek();
    const Core& core = chip.cores[next.core];
    __builtin_prefetch(&core);
    core.processors[std::min<size_t>(next.unit, p150::kRiscsPerCore - 1)].prefetch();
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
    : chip_(std::make_unique<Chip>(memories)),
      calls_(p150::kRiscsPerCore, CallCache(std::make_shared<CallSites>())),
      cycle_limit_(program.cycle_limit) {
    load_program(*chip_, program);
    unfinished_ = chip_->queue.size();
    schedule_tick();
}

Machine::~Machine() = default;

Observers& Machine::observers() {
    wired_ = false;
    return chip_->observers;
}

void Machine::follow(ProcessorId processor, riscv::Follower& follower) {
    chip_->processor(processor).follower = &follower;
    wired_ = false;
}

void Machine::wire() {
    std::ranges::for_each(calls_, &CallCache::clear);
    for (Core& core : chip_->cores) {
        for (Processor& processor : core.processors) {
            if (processor.state != Processor::State::Unused) {
                processor.bus = chip_->bus_of(processor);
                processor.bus.idle_calls = &calls_[static_cast<size_t>(processor.id.risc)].idle_calls();
            }
        }
    }
    wired_ = true;
}

Origin Machine::origin_of(ProcessorId processor) { return chip_->origin_of(chip_->processor(processor)); }

Findings& Machine::findings() { return chip_->findings; }

const Chip& Machine::chip() const { return *chip_; }

std::vector<uint32_t> Machine::frames(const Origin& origin) const { return chip_->stacks.frames(origin); }

Cycles Machine::cycles() const {
    return std::min(unfinished_ == 0 ? last_end_ : chip_->now, chip_->findings.error_time());
}

void Machine::interrupt() {
    halted_ = true;
    chip_->findings.add({kind::kInterrupted, Severity::Error, fmt::format("interrupted at cycle {}", chip_->now.count),
                         positions(*chip_)});
}

Machine::Status Machine::advance() {
    Chip& chip = *chip_;
    if (!wired_) {
        wire();
    }
    if (const std::optional<Turn> turn = std::exchange(paused_, std::nullopt); turn && !halted_) {
        go_on<true>(*turn->processor, turn->bus, false);
    }
    // A debugger shows every core as it was at the fault.
    const auto end = [&] { return pacer_ != nullptr ? chip.findings.error_time() : chip.findings.end_time(); };
    while (!paused_ && !halted_ && chip.queue.next_time() < end()) {
        if (pacer_ != nullptr && pacer_->pauses_before_event()) {
            return Status::Running;
        }
        const Event event = chip.queue.pop();
        if (event.kind != Event::Kind::RunAhead) {
            chip.now = chip.queue.now();
            prefetch_next(chip);
        }
        switch (event.kind) {
            case Event::Kind::Resume:
            case Event::Kind::RunAhead:
                run(chip.cores[event.core].processors[event.unit], event.kind == Event::Kind::Resume);
                break;
            case Event::Kind::PayloadSent: send_payload(chip, event.value); break;
            case Event::Kind::PacketStep: step_packet(chip, event.value); break;
            case Event::Kind::FabricWake: wake_fabric(chip, event.unit, event.value); break;
            case Event::Kind::PagesReceived:
            case Event::Kind::PagesAcked: calls::publish_counter(chip, event); break;
            case Event::Kind::WordDue: chip.l1_changed(event.core, L1Addr{event.value}, 4); break;
            case Event::Kind::Tick: return tick();
        }
    }
    if (paused_) {
        return Status::Running;
    }
    const bool stopped = chip.findings.has_error();
    if (stopped && !halted_) {
        chip.now = std::max(chip.now, chip.findings.error_time());
    }
    settle_all(chip, stopped ? chip.now : kNever);
    return stopped ? Status::Stopped : Status::Finished;
}

void Machine::schedule_tick() {
    next_tick_ = std::min(chip_->now + kTickPeriod, cycle_limit_);
    chip_->queue.push(next_tick_, {.kind = Event::Kind::Tick});
}

Machine::Status Machine::tick() {
    Chip& chip = *chip_;
    if (unfinished_ == 0) {
        return Status::Running;  // The end is near, and needs no more ticks.
    }
    if (chip.now == cycle_limit_ && chip.queue.next_time() == chip.now) {
        schedule_tick();  // The last cycle that is allowed has more in it.
        return Status::Running;
    }
    if (chip.findings.has_error()) {
        halted_ = chip.queue.size() == 0 || chip.now == cycle_limit_;
        schedule_tick();
        return halted_ ? Status::Stopped : Status::Running;
    }
    settle_all(chip, chip.now);
    if (std::optional<Finding> deadlock = find_deadlock(chip)) {
        chip.now = latest_processor_time(chip);
        chip.findings.add_fatal(std::move(*deadlock));
    } else if (chip.now == cycle_limit_) {
        chip.findings.add({kind::kCycleLimit, Severity::Error,
                           fmt::format("the program is still running at the limit of {} cycles", cycle_limit_.count),
                           positions(chip), "look for a loop that never ends, or raise the limit with --max-cycles"});
    } else {
        schedule_tick();
        return Status::Running;
    }
    halted_ = true;
    return Status::Stopped;
}

void Machine::fail(const KernelFault& fault, const Origin& origin, std::optional<abi::Call> call) {
    if (const auto* overrun = dynamic_cast<const OverrunFault*>(&fault); overrun != nullptr && overrun_check_) {
        const MemoryAccess& made = overrun->access;
        overrun_check_({origin, call, made.node, made.offset, made.bytes, made.writes});
    }
    chip_->findings.add_fatal(fault, origin);
}

void Machine::fail(riscv::Stop stop, Processor& processor) {
    const Origin origin = chip_->origin_of(processor);
    const bool stores = stop.reason == riscv::StopReason::BadStore;
    if ((stores || stop.reason == riscv::StopReason::BadLoad) && stop.detail >= p150::kL1Bytes && overrun_check_) {
        overrun_check_({origin, std::nullopt, chip_->cores[processor.id.core].node, stop.detail,
                        bytes_accessed_at(processor, origin.pc), stores});
    }
    chip_->findings.add_fatal(fault_of(stop, processor), origin);
}

// Returns false if an earlier event must come first, in which case the processor's turn is over.
[[gnu::always_inline]] inline bool Machine::catch_up(Processor& processor) {
    Chip& chip = *chip_;
    if (processor.hart.time > chip.queue.next_time()) {
        chip.resume(processor.id, processor.hart.time);
        return false;
    }
    chip.now = processor.hart.time;
    chip.settle(processor.id.core, chip.now);
    return true;
}

[[gnu::always_inline]] inline void Machine::run(Processor& processor, bool on_time) {
    Chip& chip = *chip_;
    if ((on_time ? chip.now : processor.hart.time) >= chip.findings.error_time(processor.id.core)) {
        return;
    }
    if (on_time) {
        processor.hart.time = chip.now;
        chip.settle(processor.id.core, chip.now);
    }
    if (chip.cores[processor.id.core].word_waiters == 0 && pacer_ == nullptr && !processor.vector_code &&
        !chip.jitter.seeded()) {
        go_on<false>(processor, processor.bus, on_time);
    } else {
        run_watched(processor, on_time);
    }
}

void Machine::run_watched(Processor& processor, bool on_time) {
    riscv::Bus bus = processor.bus;
    if (chip_->cores[processor.id.core].word_waiters != 0) {
        bus.report_l1_stores = true;
        bus.deferred_stores = nullptr;
    }
    go_on<true>(processor, bus, on_time);
}

// Returns whether the processor's turn goes on.
template <bool kGeneral>
[[gnu::always_inline]] inline bool Machine::serve_call(Chip& chip, Core& core, Processor& processor, bool on_time) {
    riscv::Hart& hart = processor.hart;
    const Risc risc = processor.id.risc;
    const CallCache::Entry* entry = calls_[static_cast<size_t>(risc)].find(hart.x[riscv::kA7], risc, chip.observers);
    if (entry == nullptr) {
        report_illegal_call(chip, processor);
        return false;
    }
    if (entry->handler == nullptr) {  // On a card, the call is not even compiled into this thread.
        hart.pc += 4;
        return true;
    }
    const ApiCall& call = *entry->call;
    const bool vector_code_first = kGeneral && processor.vector_code && calls::vector_code_is_due(processor, call);
    const bool is_private = !on_time && entry->is_private(core, processor);
    if (!on_time && (!is_private || vector_code_first) && !catch_up(processor)) {
        processor.at_call = true;
        return false;
    }
    CallContext context{chip, core, processor, call, chip.origin_of(processor)};
    context.cost = entry->cost;
    context.may_go_on_until =
        is_private && !entry->announced && (!kGeneral || pacer_ == nullptr) ? next_tick_ : Cycles{};
    try {
        if (vector_code_first) {  // The call itself is then served afresh.
            calls::run_vector_code(context);
            return chip.findings.error_time(processor.id.core) > context.origin.cycle;
        }
        if (kGeneral && processor.vector_code) {
            calls::meet_vector_code(context);
        }
        entry->serve(context);
    } catch (const KernelFault& fault) {
        fail(fault, context.origin, call.id);
        return false;
    }
    if (processor.state == Processor::State::Blocked) {
        processor.at_call = true;
        return false;
    }
    if (entry->announced) {
        chip.observers.notify(CallMade{
            context.origin, call.id, {&hart.x[riscv::kA0], riscv::kA7 - riscv::kA0}, entry->word >> abi::kCallBits});
    }
    if (processor.state == Processor::State::Finished) {
        last_end_ = std::max(last_end_, hart.time);
        --unfinished_;
        return false;
    }
    if (chip.findings.error_time(processor.id.core) <= context.origin.cycle) {
        return false;
    }
    if (context.went_on != CallContext::WentOn::No) {
        return context.went_on == CallContext::WentOn::Partway || end_turn(chip, processor);
    }
    hart.time += entry->cost + (kGeneral ? chip.jitter.now_and_then(processor.slowness) : Cycles{});
    hart.pc += 4;
    return true;
}

// A processor runs ahead of the clock for as long as nobody could tell.
template <bool kGeneral>
void Machine::go_on(Processor& processor, const riscv::Bus& bus, bool on_time) {
    using riscv::StopReason;
    Chip& chip = *chip_;
    Core& core = chip.cores[processor.id.core];
    const bool paced = kGeneral && pacer_ != nullptr;
    // A call that had to wait is taken up with no help from the interpreter.
    for (bool again = std::exchange(processor.at_call, false) && !paced;; again = false) {
        riscv::Stop stop{StopReason::Ecall};
        if (!again) {
            if (paced && pacer_->pauses_before(processor)) {
                paused_ = Turn{&processor, bus};
                return;
            }
            stop = interpret<kGeneral>(chip, core, processor, bus, next_tick_, paced);
        }
        if (!(stop.reason == StopReason::Ecall ? serve_call<kGeneral>(chip, core, processor, again && on_time)
                                               : handle(stop, processor, bus))) {
            return;
        }
        if constexpr (!kGeneral) {
            if (processor.vector_code) {
                return go_on<true>(processor, bus, false);
            }
        }
    }
}

// Returns whether the processor's turn goes on.
bool Machine::handle(riscv::Stop stop, Processor& processor, const riscv::Bus& bus) {
    using riscv::StopReason;
    Chip& chip = *chip_;
    switch (stop.reason) {
        case StopReason::SharedAccess: return catch_up(processor);
        case StopReason::Polling: return catch_up(processor) && !rest_at_load(chip, processor, L1Addr{stop.detail});
        case StopReason::AbsentPage: chip.memories.l1[processor.id.core].span(L1Addr{stop.detail}, 1); return true;
        case StopReason::Stored: after_store(chip, processor, bus, L1Addr{stop.detail}); return true;
        case StopReason::Watched:
        case StopReason::Stepped: return true;
        case StopReason::TurnOver: return end_turn(chip, processor);
        default:
            if (catch_up(processor)) {
                fail(stop, processor);
            }
            return false;
    }
}

}  // namespace tensim
