// Watches one program's run, names its bottleneck, and keeps what was asked for.
#pragma once

#include <optional>

#include "runtime/device/device.hpp"
#include "runtime/device/recording.hpp"
#include "sim/trace/timelines.hpp"

namespace tensim {

class Profiler {
public:
    // It must outlive the machine's run.
    Profiler(Machine& machine, const RecordOptions& options);

    // Fills in `bottleneck` and `recording`. The rest of the result must be there.
    void finish(Locator& locator, RunResult& result);

private:
    [[nodiscard]] Recording summary(const RunResult& result) const;
    void add_details(Locator& locator, const RunResult& result, Recording& recording);

    Machine& machine_;
    TimeAccount account_;
    std::optional<EventLog> log_;
    std::optional<Sampler> sampler_;
    std::optional<StampRecorder> stamps_;
};

// `summary` needs only its tracks' totals and the loads. Only the busiest processor's lines are looked up.
std::optional<Bottleneck> find_bottleneck(const Recording& summary, const TimeAccount& account, Locator& locator);

}  // namespace tensim
