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

TimeSite site_of(const Processor& processor, const Origin& origin, uint8_t cause) {
    TimeSite site{origin.pc, origin.stack, Activity::Running, cause == kUnitWorks};
    if (cause == kRuns) {
        return site;
    }
    if (const ApiCall* call = find_call(call_number_of(processor.hart));
        call != nullptr && static_cast<Wait::Kind>(cause) != Wait::Kind::Poll) {
        site.call = call->name;
    }
    if (cause != kHeldUp && cause != kUnitWorks) {
        site.activity = activity_of(static_cast<Wait::Kind>(cause));
    } else if (is_compute(processor.id.risc)) {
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

uint32_t TimeAccount::find_site(Origin origin, uint8_t cause) {
    // Recursion can visit any number of stacks. Past this many sites, a new one is known by its address alone.
    constexpr size_t kMaxSites = size_t{1} << 15;
    if (sites_.size() >= kMaxSites && !known_.contains(key_of(origin, cause))) {
        origin.stack = {};
    }
    const auto [known, is_new] = known_.try_emplace(key_of(origin, cause), static_cast<uint32_t>(sites_.size()));
    if (is_new) {
        sites_.push_back(site_of(chip_.processor(origin.processor), origin, cause));
    }
    return known->second;
}

[[gnu::always_inline]] inline uint32_t TimeAccount::charge(Track& track, const Origin& origin, uint8_t cause,
                                                           Cycles cycles) {
    const uint64_t key = key_of(origin, cause);
    Recent& recent = recent_[key * 0x9E37'79B9'7F4A'7C15 >> 56];
    if (recent.key != key) [[unlikely]] {
        recent = {key, find_site(origin, cause)};
    }
    if (recent.site >= track.by_site.size()) [[unlikely]] {
        track.by_site.resize(sites_.size());
    }
    track.by_site[recent.site] += cycles;
    return recent.site;
}

[[gnu::always_inline]] inline void TimeAccount::tell(TimedEvent::Kind kind, ProcessorId processor, uint32_t site,
                                                     Cycles begin, Cycles end) const {
    for (SpanListener* listener : listeners_) {
        listener->on_span({begin, end, kind, processor, site});
    }
}

void TimeAccount::on(const Stalled& event) {
    const Origin& origin = event.origin;
    Track& track = tracks_[index_of(origin.processor)];
    const Cycles cycles = event.until - origin.cycle;
    track.stalled += cycles;
    track.end = event.until;
    const uint32_t site =
        charge(track, origin, event.wait != nullptr ? static_cast<uint8_t>(event.wait->kind) : kHeldUp, cycles);
    tell(TimedEvent::Kind::Stall, origin.processor, site, origin.cycle, event.until);
}

void TimeAccount::on(const TileOpIssued& event) {
    const ProcessorId id = event.origin.processor;
    Track& track = tracks_[index_of(id)];
    if (const Cycles cycles = chip_.cores[id.core].engine->pipeline.busy(id.risc) - track.unit_busy;
        cycles.count != 0) {
        track.unit_busy += cycles;
        tell(TimedEvent::Kind::UnitWork, id, charge(track, event.origin, kUnitWorks, cycles), event.start,
             event.start + cycles);
    }
}

void TimeAccount::close_instruction(Track& track, Cycles now) {
    if (const Cycles accounted = track.instruction.cycle + (track.stalled - track.stalled_before);
        track.instruction.pc != 0 && now > accounted) {
        charge(track, track.instruction, kRuns, now - accounted);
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
