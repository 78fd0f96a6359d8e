#include "sim/trace/zones.hpp"

#include <fmt/format.h>

namespace tensim {

void ZoneRecorder::on(const ZoneEdge& event) {
    Track& track = tracks_[event.origin.processor];
    if (event.begins && track.spans.size() < kMaxPerProcessor) {
        track.open.push_back(track.spans.size());
        track.spans.push_back({std::string(event.name), event.origin});
    } else if (event.begins) {
        ++track.dropped_open;
        findings_.add({"zones-dropped",
                       Severity::Note,
                       fmt::format("only the first {} zones of each processor are kept", kMaxPerProcessor),
                       {{event.origin}}});
    } else if (track.dropped_open != 0) {
        --track.dropped_open;
    } else if (!track.open.empty()) {
        track.spans[track.open.back()].end = event.origin.cycle;
        track.open.pop_back();
    }
}

std::vector<Zone> ZoneRecorder::zones() const {
    std::vector<Zone> zones;
    for (const auto& [processor, track] : tracks_) {
        for (const Span& span : track.spans) {
            if (span.end != kNever) {
                zones.push_back({span.name, grid_.core_at(processor.core), processor.risc, span.end - span.begin.cycle,
                                 span.begin});
            }
        }
    }
    return zones;
}

}  // namespace tensim
