#include "sim/trace/time_account.hpp"

#include <algorithm>

#include "sim/machine/api.hpp"

namespace tensim {
namespace {

// A cause is one of these, or a `Wait::Kind`.
constexpr uint8_t kHeldUp = 0xFF;
constexpr uint8_t kUnitWorks = 0xFE;
constexpr uint8_t kRuns = 0xFD;

uint64_t key_of(const Origin& origin, uint8_t cause) {
    return uint64_t{origin.pc} << 32 | uint64_t{origin.stack.index} << 8 | cause;
}

Activity activity_of(Wait::Kind kind) {
    switch (kind) {
        case Wait::Kind::CbPages: return Activity::CbPages;
        case Wait::Kind::CbSpace: return Activity::CbSpace;
        case Wait::Kind::WordEquals:
        case Wait::Kind::WordAtLeast:
        case Wait::Kind::Poll: return Activity::Signal;
        case Wait::Kind::Barrier:
        case Wait::Kind::Transaction: return Activity::Barrier;
        case Wait::Kind::NocQueue: return Activity::NocIssue;
        case Wait::Kind::SourcesFree:
        case Wait::Kind::SourcesFull: return Activity::Sources;
        case Wait::Kind::DestFree:
        case Wait::Kind::DestCommitted: return Activity::Dest;
        case Wait::Kind::MailboxFull:
        case Wait::Kind::MailboxEmpty:
        case Wait::Kind::TensixPost:
        case Wait::Kind::TensixGet: break;
    }
    return Activity::Thread;
}

TimeSite site_of(const Origin& origin, abi::Call number, uint8_t cause) {
    TimeSite site{origin.pc, origin.stack, Activity::Running, cause == kUnitWorks};
    if (cause == kRuns) {
        return site;
    }
    if (cause != kHeldUp && cause != kUnitWorks) {
        site.activity = activity_of(static_cast<Wait::Kind>(cause));
        return site;
    }
    if (const ApiCall* call = find_call(number)) {
        site.call = call->name;
    }
    if (is_compute(origin.processor.risc)) {
        site.activity = Activity::Unit;
    } else {
        site.activity = site.call.find("barrier") != std::string_view::npos ? Activity::Barrier : Activity::NocIssue;
    }
    return site;
}

}  // namespace

TimeAccount::TimeAccount(Machine& machine)
    : machine_(machine), chip_(machine.chip()), tracks_(chip_.cores.size() * p150::kRiscsPerCore) {
    machine.observers().add(*this);
}

void TimeAccount::count_instructions() { machine_.set_pacer(this); }

void TimeAccount::add(SpanListener& listener) { listeners_.push_back(&listener); }

uint32_t TimeAccount::find_site(Origin origin, uint8_t cause, std::optional<abi::Call> call) {
    // Recursion can visit any number of stacks. Past this many sites, a new one is known by its address alone.
    constexpr size_t kMaxSites = size_t{1} << 15;
    if (sites_.size() >= kMaxSites && !known_.contains(key_of(origin, cause))) {
        origin.stack = {};
    }
    const auto [known, is_new] = known_.try_emplace(key_of(origin, cause), static_cast<uint32_t>(sites_.size()));
    if (is_new) {
        sites_.push_back(site_of(origin, call.value_or(call_number_of(chip_.processor(origin.processor).hart)), cause));
    }
    return known->second;
}

[[gnu::always_inline]] inline uint32_t TimeAccount::charge(Track& track, const Origin& origin, uint8_t cause,
                                                           Cycles cycles, std::optional<abi::Call> call) {
    const uint64_t key = key_of(origin, cause);
    Recent& recent = recent_[key * 0x9E37'79B9'7F4A'7C15 >> (64 - kRecentBits)];
    if (recent.key != key) [[unlikely]] {
        recent = {key, find_site(origin, cause, call)};
    }
    if (recent.site >= track.by_site.size()) [[unlikely]] {
        track.by_site.resize(sites_.size());
    }
    track.by_site[recent.site] += cycles;
    return recent.site;
}

void TimeAccount::announce(const TimedEvent& span, Cycles cycles) const {
    for (SpanListener* listener : listeners_) {
        if (cycles.count != 0) {
            listener->on_span(span);
        }
    }
}

void TimeAccount::on(const Stalled& event) {
    const Origin& origin = event.origin;
    Track& track = tracks_[index_of(origin.processor)];
    const Cycles cycles = event.until - origin.cycle;
    track.end = event.until;
    track.stalled += cycles;
    const uint32_t site =
        charge(track, origin, event.wait != nullptr ? static_cast<uint8_t>(event.wait->kind) : kHeldUp, cycles);
    if (!listeners_.empty()) [[unlikely]] {
        announce({origin.cycle, event.until, TimedEvent::Kind::Stall, origin.processor, site}, cycles);
    }
}

void TimeAccount::on(const TileOpIssued& event) {
    const Origin& origin = event.origin;
    Track& track = tracks_[index_of(origin.processor)];
    const Cycles busy = chip_.cores[origin.processor.core].engine->pipeline.busy(origin.processor.risc);
    const Cycles cycles = busy - track.unit_busy;
    track.unit_busy = busy;
    const uint32_t site = charge(track, origin, kUnitWorks, cycles, event.call);
    if (!listeners_.empty()) [[unlikely]] {
        announce({event.start, event.start + cycles, TimedEvent::Kind::UnitWork, origin.processor, site}, cycles);
    }
}

// A call of vector code gives back the time of its stub, which a card does not run.
void TimeAccount::close_instruction(Track& track, Cycles now) {
    constexpr ptrdiff_t kRemembered = 64;
    if (track.instruction.pc == 0) {
        return;
    }
    Cycles accounted = track.instruction.cycle + (track.stalled - track.stalled_before);
    while (accounted > now && !track.latest.empty()) {
        auto& [site, cycles] = track.latest.back();
        const Cycles back = std::min(cycles, accounted - now);
        track.by_site[site] = track.by_site[site] - back;
        accounted = accounted - back;
        cycles = cycles - back;
        if (cycles.count == 0) {
            track.latest.pop_back();
        }
    }
    if (now > accounted) {
        if (std::ssize(track.latest) == 2 * kRemembered) {
            track.latest.erase(track.latest.begin(), track.latest.begin() + kRemembered);
        }
        track.latest.emplace_back(charge(track, track.instruction, kRuns, now - accounted), now - accounted);
    }
}

bool TimeAccount::pauses_before(Processor& processor) {
    Track& track = tracks_[index_of(processor.id)];
    const bool is_first = track.instruction.pc == 0;
    close_instruction(track, processor.hart.time);
    track.instruction = chip_.origin_of(processor);
    track.instruction.cycle = is_first ? Cycles{} : track.instruction.cycle;
    track.stalled_before = track.stalled;
    return false;
}

void TimeAccount::finish() {
    const Cycles end = machine_.cycles();
    for (Core& core : chip_.cores) {
        for (Processor& processor : core.processors) {
            if (processor.state == Processor::State::Blocked && end > processor.hart.time) {
                on(Stalled{chip_.origin_of(processor), end, &processor.wait});
            }
            Track& track = tracks_[index_of(processor.id)];
            track.end = std::max(track.end, processor.hart.time);
            close_instruction(track, track.end);
        }
    }
}

CyclesByActivity TimeAccount::totals(ProcessorId id) const {
    const Track& own = track(id);
    CyclesByActivity sums{};
    for (size_t site = 0; site < own.by_site.size(); ++site) {
        sums.of(sites_[site].activity) += sites_[site].unit_works ? Cycles{} : own.by_site[site];
    }
    sums.of(Activity::Running) = own.end - own.stalled;
    return sums;
}

}  // namespace tensim
