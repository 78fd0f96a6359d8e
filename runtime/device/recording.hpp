// Where one program's cycles went, with source lines in place of addresses. `RecordOptions` chooses the parts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/device/bottleneck.hpp"
#include "sim/noc/routes.hpp"
#include "sim/trace/activity.hpp"

namespace tensim {

struct LinkLoad {
    uint32_t noc = 0;
    RouterCoord router{};
    noc::Port port = noc::Port::Enter;
    Cycles busy{};
};

struct Recording {
    // A place is an index into `places`.
    struct Site {
        Activity activity = Activity::Running;
        uint32_t place = 0;
        std::string_view call{};
    };

    struct Line {
        uint32_t place = 0;
        CyclesByActivity cycles{};
        Cycles unit_busy{};  // It overlaps the processor's own cycles.
    };

    // A stamp has data and no length. One of `DeviceRecordEvent` has no name.
    struct Marker {
        std::string name{};
        uint32_t place = 0;
        Cycles begin{};
        Cycles end{};
        std::optional<uint64_t> data{};
    };

    struct Track {
        ProcessorId id{};
        std::string_view role{};  // "reader", "writer", "unpack", "math" or "pack".
        std::filesystem::path kernel{};
        CyclesByActivity cycles{};
        Cycles unit_busy{};
        Cycles own_work{};              // What it did not spend in waiting for another processor.
        std::vector<Marker> markers{};  // In order of beginning.
        std::vector<Line> lines{};      // They have running time only if `RecordOptions::lines` is set.
        std::vector<SampleRun> samples{};
    };

    Grid grid{};
    Cycles cycles{};
    std::optional<Bottleneck> bottleneck{};  // If the program ran to its end.
    std::vector<Location> places{};
    std::vector<Site> sites{};
    std::vector<Track> tracks{};    // In order of core and processor.
    std::vector<LinkLoad> links{};  // Those that were used.
    std::array<Cycles, p150::kDramBanks> banks{};
    Cycles sample_step{};
    std::vector<TimedEvent> events{};
    std::optional<Cycles> events_end_at{};  // If they reached their limit.
};

// "reader.cpp:31", or the file's name if the line is not known.
std::string short_name(const Location& place);

}  // namespace tensim
