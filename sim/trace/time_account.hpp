// Adds up where each processor stalls, and which calls keep its unit busy. It is cheap enough for every run.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/machine/machine.hpp"
#include "sim/trace/activity.hpp"

namespace tensim {

// An instruction, the calls that led to it, and what time goes on there.
struct TimeSite {
    uint32_t pc = 0;
    StackId stack{};
    Activity activity = Activity::Running;
    bool unit_works = false;  // The time is then the unit's, and not the processor's.
    std::string_view call{};  // Unless the processor runs or is blocked.
};

// Hears of each stall, and of each operation of a unit.
class SpanListener {
public:
    SpanListener() = default;
    SpanListener(const SpanListener&) = delete;
    SpanListener& operator=(const SpanListener&) = delete;
    virtual ~SpanListener() = default;

    virtual void on_span(const TimedEvent& span) = 0;
};

class TimeAccount : public Observer<Stalled>, public Observer<TileOpIssued>, public Pacer {
public:
    struct alignas(64) Track {
        std::vector<Cycles> by_site;  // It may be shorter than the list of sites.
        Cycles stalled;
        Cycles unit_busy;
        Cycles end;  // Known after `finish`.

        Origin instruction;  // The one that it last came to, if instructions are counted.
        Cycles stalled_before;
        std::vector<std::pair<uint32_t, Cycles>> latest;  // The sites and cycles of the last few instructions.
    };

    explicit TimeAccount(Machine& machine);

    // Also gives the running time to its instructions. The machine then goes one at a time, with the same cycles.
    void count_instructions();
    void add(SpanListener& listener);

    // Counts the waits that never ended. The totals are complete only after it.
    void finish();

    [[nodiscard]] std::span<const TimeSite> sites() const { return sites_; }
    [[nodiscard]] const Track& track(ProcessorId id) const { return tracks_[index_of(id)]; }
    [[nodiscard]] CyclesByActivity totals(ProcessorId id) const;

    static size_t index_of(ProcessorId id) {
        return size_t{id.core} * p150::kRiscsPerCore + static_cast<size_t>(id.risc);
    }

    void on(const Stalled& event) override;
    void on(const TileOpIssued& event) override;
    bool pauses_before(Processor& processor) override;
    bool pauses_before_event() override { return false; }

private:
    static constexpr unsigned kRecentBits = 11;
    struct Recent {
        uint64_t key = 0;
        uint32_t site = 0;
    };

    // Without `call`, it is the one at which the processor stands.
    uint32_t charge(Track& track, const Origin& origin, uint8_t cause, Cycles cycles,
                    std::optional<abi::Call> call = {});
    [[gnu::noinline]] uint32_t find_site(Origin origin, uint8_t cause, std::optional<abi::Call> call);
    [[gnu::noinline]] void announce(const TimedEvent& span, Cycles cycles) const;
    void close_instruction(Track& track, Cycles now);

    Machine& machine_;
    Chip& chip_;
    std::vector<Track> tracks_;
    std::vector<TimeSite> sites_;
    std::unordered_map<uint64_t, uint32_t> known_;
    std::array<Recent, size_t{1} << kRecentBits> recent_{};
    std::vector<SpanListener*> listeners_;
};

}  // namespace tensim
