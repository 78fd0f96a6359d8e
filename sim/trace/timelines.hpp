// Three bounded records of when things happened: the first events, samples of the whole run, and time stamps.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/trace/time_account.hpp"

namespace tensim {

class EventLog : public SpanListener,
                 public Observer<PacketRetired>,
                 public Observer<TransferIssued>,
                 public Observer<CbLevelChanged> {
public:
    EventLog(const Chip& chip, size_t limit) : chip_(chip), limit_(limit) {}

    void on_span(const TimedEvent& span) override;
    void on(const PacketRetired& event) override;
    void on(const TransferIssued& event) override;
    void on(const CbLevelChanged& event) override;

    std::vector<TimedEvent> events;
    std::optional<Cycles> full_at;  // What had not ended by then may be missing.

private:
    const Chip& chip_;
    size_t limit_;
};

// Takes one sample of each processor in each step of time, and doubles the step whenever there are too many.
// A sample's place in its step comes from a hash, so that it cannot keep time with a loop.
class Sampler : public SpanListener {
public:
    Sampler(size_t cores, size_t busy_processors);

    void on_span(const TimedEvent& span) override;
    void cover(Cycles end);

    [[nodiscard]] Cycles step() const { return {uint64_t{1} << level_}; }
    [[nodiscard]] std::vector<SampleRun> runs(ProcessorId id, Cycles end) const;

private:
    [[nodiscard]] Cycles time_of(uint64_t sample) const;

    size_t capacity_;
    unsigned level_ = 0;
    std::vector<std::vector<uint32_t>> tracks_;
};

class StampRecorder : public Observer<TimeStamped> {
public:
    struct Stamp {
        Origin origin;
        std::string name;
        uint64_t data;
    };

    explicit StampRecorder(Findings& findings) : findings_(findings) {}

    void on(const TimeStamped& event) override;

    std::map<ProcessorId, std::vector<Stamp>> stamps;

private:
    Findings& findings_;
};

}  // namespace tensim
