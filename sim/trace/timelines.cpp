#include "sim/trace/timelines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/machine/chip.hpp"
#include "sim/trace/zones.hpp"

namespace tensim {
namespace {

bool is_local_read(TransferKind kind, const Node& remote, const Origin& origin) {
    return kind == TransferKind::Read && remote.kind == Node::Kind::Worker && remote.index == origin.processor.core;
}

// Which of the two samples of the level below a sample keeps.
uint64_t kept_by(uint64_t sample, unsigned level) {
    uint64_t mixed = (sample << 6 | level) * 0x9E37'79B9'7F4A'7C15;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8'FEB8'6659'FD93;
    return 2 * sample + (mixed >> 63);
}

}  // namespace

void EventLog::on_span(const TimedEvent& span) {
    if (events.size() < limit_) {
        events.push_back(span);
    } else if (!full_at) {
        full_at = chip_.now;
    }
}

void EventLog::on(const PacketRetired& event) {
    if (const Packet& packet = event.packet; !is_local_read(packet.kind, packet.remote, packet.origin)) {
        on_span({packet.origin.cycle, event.cycle, TimedEvent::Kind::Transfer, packet.origin.processor, 0, packet.bytes,
                 static_cast<uint8_t>(packet.remote.index), packet.remote.kind == Node::Kind::Dram, packet.noc,
                 packet.kind});
    }
}

// Most reads within one L1 are not packets.
void EventLog::on(const TransferIssued& event) {
    if (const Origin& origin = event.origin; is_local_read(event.kind, event.remote, origin)) {
        on_span({origin.cycle, origin.cycle, TimedEvent::Kind::LocalRead, origin.processor, 0, event.bytes});
    }
}

void EventLog::on(const CbLevelChanged& event) {
    on_span({event.cycle, event.cycle, TimedEvent::Kind::CbLevel, ProcessorId{static_cast<uint8_t>(event.core)}, 0,
             event.pages, static_cast<uint8_t>(event.cb)});
}

Sampler::Sampler(size_t cores, size_t busy_processors) : tracks_(cores * p150::kRiscsPerCore) {
    constexpr size_t kMostInAll = size_t{1} << 20;
    constexpr size_t kMostForOne = size_t{1} << 15;
    capacity_ = std::min(kMostForOne, kMostInAll / std::max<size_t>(busy_processors, 1));
}

Cycles Sampler::time_of(uint64_t sample) const {
    for (unsigned level = level_; level != 0; --level) {
        sample = kept_by(sample, level);
    }
    return {sample};
}

void Sampler::cover(Cycles end) {
    while (divide_up(end.count, step().count) > capacity_) {
        ++level_;
        for (std::vector<uint32_t>& track : tracks_) {
            track.resize(round_up(track.size(), 2), SampleRun::kRunning);
            for (size_t sample = 0; sample < track.size() / 2; ++sample) {
                track[sample] = track[kept_by(sample, level_)];
            }
            track.resize(track.size() / 2);
        }
    }
}

void Sampler::on_span(const TimedEvent& span) {
    if (span.kind != TimedEvent::Kind::Stall) {
        return;
    }
    cover(span.end);
    uint64_t first = span.begin.count >> level_;
    first += time_of(first) < span.begin ? 1U : 0U;
    uint64_t end = span.end.count >> level_;
    end += time_of(end) < span.end ? 1U : 0U;
    std::vector<uint32_t>& track = tracks_[TimeAccount::index_of(span.processor)];
    track.resize(std::max<size_t>(track.size(), end), SampleRun::kRunning);
    for (uint64_t sample = first; sample < end; ++sample) {
        track[sample] = span.site;
    }
}

std::vector<SampleRun> Sampler::runs(ProcessorId id, Cycles end) const {
    const std::vector<uint32_t>& track = tracks_[TimeAccount::index_of(id)];
    const uint64_t last = end.count >> level_;
    const uint64_t count = last + (time_of(last) < end ? 1 : 0);
    std::vector<SampleRun> found;
    for (uint64_t sample = 0; sample < count; ++sample) {
        const uint32_t site = sample < track.size() ? track[sample] : SampleRun::kRunning;
        if (found.empty() || found.back().site != site) {
            found.push_back({site});
        }
        ++found.back().samples;
    }
    return found;
}

void StampRecorder::on(const TimeStamped& event) {
    constexpr size_t kMost = ZoneRecorder::kMaxPerProcessor;
    if (std::vector<Stamp>& own = stamps[event.origin.processor]; own.size() < kMost) {
        own.push_back({event.origin, std::string(event.name), event.data});
    } else {
        findings_.add({"zones-dropped",
                       Severity::Note,
                       fmt::format("only the first {} time stamps of each processor are kept", kMost),
                       {{event.origin}}});
    }
}

}  // namespace tensim
