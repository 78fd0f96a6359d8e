// Records how long each `DeviceZoneScopedN` lasted.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/machine/finding.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

struct Zone {
    std::string name;
    CoreCoord core;
    Risc processor;
    Cycles cycles;
    Origin origin{};  // Of its beginning.
};

class ZoneRecorder : public Observer<ZoneEdge> {
public:
    static constexpr size_t kMaxPerProcessor = 250;

    ZoneRecorder(Findings& findings, Grid grid) : findings_(findings), grid_(grid) {}

    void on(const ZoneEdge& event) override;

    // Those that have ended, by processor and then in order of beginning.
    [[nodiscard]] std::vector<Zone> zones() const;

private:
    struct Span {
        std::string name;
        Origin begin;
        Cycles end = kNever;
    };

    struct Track {
        std::vector<Span> spans;
        std::vector<size_t> open;
        uint64_t dropped_open = 0;
    };

    Findings& findings_;
    Grid grid_;
    std::map<ProcessorId, Track> tracks_;
};

}  // namespace tensim
