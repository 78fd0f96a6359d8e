// Moves through one program's run, forwards and backwards.
//
// The real machine only ever goes forwards, and waits at the furthest point reached. The past is a replay on a second
// machine, from a copy of the first memories, so checks, prints and results see each event once.
#pragma once

#include <deque>
#include <memory>
#include <set>

#include "sim/debug/tracer.hpp"

namespace tensim::debug {

struct Request {
    enum class Kind : uint8_t { Continue, Step, ToKernelMain };
    Kind kind = Kind::Continue;
    std::optional<ProcessorId>
        thread{};              // Only its breakpoints count. The others still run, or it could block for ever.
    uint32_t range_first = 0;  // A step goes on while it is in this range.
    uint32_t range_end = 0;
};

struct Stop {
    enum class Kind : uint8_t { Stepped, Breakpoint, Hit, Interrupted, Warning, Fault, Start, End, Over };
    Kind kind = Kind::Stepped;
    std::optional<ProcessorId> thread{};
    std::string text{};
    std::optional<Watch> watch{};
};

// Source lines and messages are the runtime's business.
struct Wording {
    std::function<std::string(const Machine&, const Hit&)> hit;
    std::function<std::string(Machine&, const Finding&)> finding;
    std::function<bool()> interrupts;  // It is asked every few milliseconds.
};

class Timeline {
public:
    // The machine has not begun. It goes on at full speed after `release`, but needs this object to the end.
    Timeline(Machine& machine, const ProgramLaunch& launch, const Conditions& conditions, Wording wording);
    ~Timeline();

    Stop forward(const Request& request);
    Stop run_back(std::optional<ProcessorId> thread);
    Stop step_back(ProcessorId thread);
    void release();

    // The run as it stands at the current point.
    Tracer& now();

    // A run in which `sibling` has just completed the call that `thread` completed last, or null if it never does.
    Tracer* aligned(ProcessorId thread, Risc sibling);

    // These two are quick after a step back.
    const riscv::Hart& hart_of(ProcessorId thread);
    size_t read(ProcessorId thread, uint32_t address, std::span<uint8_t> bytes);

    [[nodiscard]] bool in_past() const { return replay_ != nullptr; }
    // Returns false in the past, and for a place that does not exist.
    bool edit(Edit edit);
    [[nodiscard]] bool was_edited() const { return !edits_.empty(); }
    [[nodiscard]] const Memories& first_memories() const { return first_memories_; }

private:
    struct Replay;

    // What a debugger reads at each of the many steps back that make up one command.
    struct Frame {
        Position position;
        riscv::Hart hart;
        std::vector<uint8_t> stack;
    };

    std::unique_ptr<Replay> start_replay();
    void go_to(Position position);
    std::optional<Position> find(const Origin& origin, Position before);
    std::optional<Stop> check(Tracer& tracer, Processor* arrived, const Request& request);
    std::optional<Stop> forward_in_replay(const Request& request);
    Stop forward_live(const Request& request);
    [[nodiscard]] const Finding* new_warning() const;
    Stop show(const Finding& finding);
    Stop stop_at(Tracer& tracer, const Hit& hit) const;

    const ProgramLaunch& launch_;
    const Conditions& conditions_;
    Wording wording_;
    Memories first_memories_;
    std::vector<Edit> edits_;
    Tracer live_;
    std::unique_ptr<Replay> replay_;
    std::unique_ptr<Replay> aligned_;
    std::optional<Position> horizon_;  // Where an error was noticed. Past it a replay, which has no checks, differs.
    bool end_shown_ = false;
    std::set<std::pair<std::string_view, uint32_t>> warnings_shown_;
    size_t findings_seen_ = 0;
    uint32_t steps_left_ = 0;

    // The replay stands after these. If `shown_` is set, the debugger is at that one.
    std::deque<Frame> frames_;
    ProcessorId frames_of_{};
    std::optional<size_t> shown_;
};

}  // namespace tensim::debug
