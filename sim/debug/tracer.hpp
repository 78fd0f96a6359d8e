// Takes one machine through its run a point at a time. There is a point before each instruction and each event, and
// every run of a program passes the same points, so their count names a moment.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "sim/debug/triggers.hpp"
#include "sim/machine/machine.hpp"

namespace tensim::debug {

inline constexpr uint32_t kPcRegister = 32;

// What the user has changed by hand, which a replay must change too.
struct Edit {
    Position position = 0;
    ProcessorId processor{};
    std::optional<uint32_t> reg{};
    uint32_t address = 0;  // Or the register's new value.
    std::vector<uint8_t> bytes{};
};

struct Progress {
    uint64_t instructions = 0;  // That it has come to, the current one included.
    Position arrived = 0;
    Origin at{};
    abi::Call call{};  // If that instruction makes one.
    std::optional<abi::Call> last_call{};
    std::unordered_map<abi::Call, uint64_t> calls{};  // That it has completed.
    std::optional<tensix::DestSlot> dest{};  // The first slot of the section that it holds, or that math held last.
};

class Tracer : public Pacer, public Observer<OrderingEdge> {
public:
    // It is given the processor that has come to an instruction, or null before an event.
    using Test = std::function<bool(Processor*)>;

    // The conditions and the edits must outlive it, and it must outlive the machine's run.
    Tracer(Machine& machine, const Conditions& conditions, const std::vector<Edit>& edits);

    // Goes to the next point at which the test holds. Returns false if the run has ended instead.
    bool run_until(const Test& test);

    // Returns false if there is no such place.
    bool apply_now(const Edit& edit);

    [[nodiscard]] Position position() const { return position_; }
    [[nodiscard]] Machine& machine() const { return machine_; }
    [[nodiscard]] Chip& chip() const { return machine_.chip(); }
    [[nodiscard]] const Progress& progress(ProcessorId id) const { return progress_[index_of(id)]; }

    // Whether the processor stands at the instruction that it last came to, and has not gone past it.
    [[nodiscard]] bool has_arrived(ProcessorId id) const;

    // Since the point before.
    [[nodiscard]] const std::vector<Hit>& hits() const { return triggers_.hits(); }

    bool pauses_before(Processor& processor) override;
    bool pauses_before_event() override;
    void on(const OrderingEdge& edge) override;

private:
    static size_t index_of(ProcessorId id) {
        return size_t{id.core} * p150::kRiscsPerCore + static_cast<size_t>(id.risc);
    }
    bool reach(Processor* processor);

    Machine& machine_;
    const std::vector<Edit>& edits_;
    Triggers triggers_;
    std::vector<Progress> progress_;
    const Test* test_ = nullptr;
    Position position_ = 0;
    bool paused_ = false;
    bool resuming_ = false;
    bool ended_ = false;
};

}  // namespace tensim::debug
