#include "sim/debug/timeline.hpp"

#include <algorithm>
#include <utility>

#include "sim/debug/memory_view.hpp"

namespace tensim::debug {
namespace {

constexpr Position kPointsBetweenPolls = 1 << 16;
constexpr uint64_t kKeptFrames = 4096;

// The start-up code's last call is followed by `li a7, 0`, the number of its exit.
bool enters_kernel_main(const Processor& processor) {
    const riscv::CallStack& stack = processor.hart.stack;
    return stack.depth == 1 && processor.kernel.image->text.at(stack.calls[0] + 4)->rd == riscv::kA7;
}

bool is_at_breakpoint(const Conditions& conditions, const Processor* arrived, std::optional<ProcessorId> thread) {
    return arrived != nullptr && (thread ? arrived->id == *thread : conditions.focus.has(arrived->id)) &&
           conditions.breakpoints.contains(arrived->hart.pc);
}

// For these the state at the end is the one to look at.
bool is_about_the_end(const Finding& finding) {
    return finding.kind == kind::kDeadlock || finding.kind == kind::kCycleLimit || finding.kind == kind::kInterrupted;
}

std::pair<std::string_view, uint32_t> place_of(const Finding& finding) {
    return {finding.kind, finding.sites.empty() ? 0 : finding.sites.front().origin.pc};
}

}  // namespace

struct Timeline::Replay {
    explicit Replay(const Timeline& timeline)
        : memories(timeline.first_memories_.clone()),
          machine(memories, timeline.launch_),
          tracer(machine, timeline.conditions_, timeline.edits_) {
        machine.findings().set_judge([](const Finding& /*finding*/) { return Treatment::Suppress; });
    }

    Memories memories;
    Machine machine;
    Tracer tracer;
};

Timeline::Timeline(Machine& machine, const ProgramLaunch& launch, const Conditions& conditions, Wording wording)
    : launch_(launch),
      conditions_(conditions),
      wording_(std::move(wording)),
      first_memories_(machine.chip().memories.clone()),
      live_(machine, conditions, edits_) {}

Timeline::~Timeline() = default;

std::unique_ptr<Timeline::Replay> Timeline::start_replay() { return std::make_unique<Replay>(*this); }

void Timeline::release() {
    live_.machine().set_pacer(nullptr);
    replay_.reset();
    aligned_.reset();
}

void Timeline::go_to(Position position) {
    shown_.reset();
    frames_.clear();
    if (!replay_ || replay_->tracer.position() > position) {
        replay_ = start_replay();
    }
    Tracer& tracer = replay_->tracer;
    if (tracer.position() < position) {
        tracer.run_until([&](Processor*) { return tracer.position() == position; });
    }
}

Tracer& Timeline::now() {
    if (shown_) {
        go_to(frames_[*shown_].position);
    }
    return replay_ ? replay_->tracer : live_;
}

const riscv::Hart& Timeline::hart_of(ProcessorId thread) {
    return shown_ && thread == frames_of_ ? frames_[*shown_].hart : now().chip().processor(thread).hart;
}

size_t Timeline::read(ProcessorId thread, uint32_t address, std::span<uint8_t> bytes) {
    if (shown_ && thread == frames_of_) {
        const Frame& frame = frames_[*shown_];
        const std::span found = part_from(std::span(frame.stack), frame.hart.x[riscv::kSp], address, bytes.size());
        if (!found.empty()) {
            std::ranges::copy(found, bytes.begin());
            return found.size();
        }
    }
    const bool is_code = address >= p150::kL1Bytes && address < p150::kLocalMemoryBase;
    return read_as(is_code ? live_.chip() : now().chip(), thread, address, bytes);
}

bool Timeline::edit(Edit edit) {
    if (in_past()) {
        return false;
    }
    aligned_.reset();
    edit.position = live_.position();
    edits_.push_back(std::move(edit));
    return live_.apply_now(edits_.back());
}

// The origin's cycle may lie after the arrival, as when a call had to wait.
std::optional<Position> Timeline::find(const Origin& origin, Position before) {
    const std::unique_ptr<Replay> search = start_replay();
    std::optional<Position> found;
    search->tracer.run_until([&](Processor* arrived) {
        const bool is_it = arrived != nullptr && arrived->id == origin.processor;
        if (is_it && arrived->hart.time > origin.cycle) {
            return true;
        }
        if (is_it && arrived->hart.pc == origin.pc) {
            found = search->tracer.position();
        }
        return search->tracer.position() >= before;
    });
    return found;
}

Stop Timeline::stop_at(Tracer& tracer, const Hit& hit) const {
    return {Stop::Kind::Hit, hit.origin ? std::optional(hit.origin->processor) : std::nullopt,
            wording_.hit(tracer.machine(), hit), hit.watch};
}

std::optional<Stop> Timeline::check(Tracer& tracer, Processor* arrived, const Request& request) {
    if (!tracer.hits().empty()) {
        Stop stop = stop_at(tracer, tracer.hits().front());
        for (const Hit& hit : std::span(tracer.hits()).subspan(1)) {
            stop.text += wording_.hit(tracer.machine(), hit);
            stop.watch = stop.watch && stop.watch->from_client ? stop.watch : hit.watch;
        }
        return stop;
    }
    if (tracer.position() % kPointsBetweenPolls == 0 && wording_.interrupts()) {
        return Stop{Stop::Kind::Interrupted, request.thread};
    }
    if (arrived == nullptr) {
        return std::nullopt;
    }
    if (request.kind == Request::Kind::ToKernelMain && conditions_.focus.has(arrived->id) &&
        enters_kernel_main(*arrived)) {
        return Stop{Stop::Kind::Stepped, arrived->id};
    }
    if (request.kind == Request::Kind::Step && arrived->id == request.thread) {
        if (steps_left_ > 1) {
            --steps_left_;
            return std::nullopt;
        }
        if (arrived->hart.pc < request.range_first || arrived->hart.pc >= request.range_end) {
            return Stop{Stop::Kind::Stepped, arrived->id};
        }
    }
    if (is_at_breakpoint(conditions_, arrived, request.thread)) {
        return Stop{Stop::Kind::Breakpoint, arrived->id};
    }
    return std::nullopt;
}

std::optional<Stop> Timeline::forward_in_replay(const Request& request) {
    Tracer& tracer = replay_->tracer;
    const Position end = horizon_.value_or(live_.position());
    std::optional<Stop> stop;
    if (tracer.position() < end) {
        tracer.run_until([&](Processor* arrived) {
            stop = check(tracer, arrived, request);
            return stop || tracer.position() == end;
        });
    }
    if (!stop || (tracer.position() == end && !horizon_)) {
        replay_.reset();
    }
    return stop;
}

Stop Timeline::show(const Finding& finding) {
    Stop stop{finding.severity == Severity::Error ? Stop::Kind::Fault : Stop::Kind::Warning, std::nullopt,
              wording_.finding(live_.machine(), finding)};
    if (finding.sites.empty()) {
        return stop;
    }
    const Origin& origin = finding.sites.front().origin;
    stop.thread = origin.processor;
    if (const auto core = conditions_.focus.core; core && *core != origin.processor.core) {
        stop.text += "note: the first core to meet it is not the one in focus\n";
    }
    if (const auto position =
            is_about_the_end(finding) ? std::nullopt : find(origin, horizon_.value_or(live_.position()))) {
        go_to(*position);
    }
    return stop;
}

// The same warning on other cores is shown once.
const Finding* Timeline::new_warning() const {
    const std::vector<Finding>& all = live_.machine().findings().all();
    const auto found = std::ranges::find_if(all, [this](const Finding& finding) {
        return finding.severity == Severity::Warning && !warnings_shown_.contains(place_of(finding));
    });
    return found != all.end() ? &*found : nullptr;
}

Stop Timeline::forward_live(const Request& request) {
    const Findings& findings = live_.machine().findings();
    std::optional<Stop> stop;
    const Finding* warning = new_warning();
    if (warning == nullptr) {
        live_.run_until([&](Processor* arrived) {
            if (findings.has_error()) {
                horizon_ = horizon_.value_or(live_.position());
                return false;
            }
            if (std::exchange(findings_seen_, findings.all().size()) != findings.all().size()) {
                warning = new_warning();
            }
            stop = check(live_, arrived, request);
            return stop || warning != nullptr;
        });
    }
    if (stop) {
        return *stop;
    }
    if (warning = new_warning(); warning != nullptr) {
        warnings_shown_.insert(place_of(*warning));
        return show(*warning);
    }
    if (std::exchange(end_shown_, true)) {
        return {Stop::Kind::Over};
    }
    if (findings.has_error()) {
        return show(*std::ranges::find(findings.all(), Severity::Error, &Finding::severity));
    }
    return conditions_.end ? Stop{Stop::Kind::End, std::nullopt, "the program has ended\n"} : Stop{Stop::Kind::Over};
}

Stop Timeline::forward(const Request& request) {
    const Tracer& tracer = now();
    // A thread that waits for its turn has still to come to the instruction at which it is shown.
    steps_left_ = request.thread && !tracer.has_arrived(*request.thread) ? 2 : 1;
    frames_.clear();
    aligned_.reset();
    const std::optional<Stop> stop = replay_ ? forward_in_replay(request) : std::nullopt;
    return stop ? *stop : forward_live(request);
}

Stop Timeline::run_back(std::optional<ProcessorId> thread) {
    const Position here =
        shown_ ? frames_[*shown_].position : std::min(now().position(), horizon_.value_or(~Position{0}));
    Stop stop{Stop::Kind::Start, thread};
    Position target = 1;
    Position hit_before = 0;
    std::optional<Hit> last_hit;
    {
        const std::unique_ptr<Replay> search = start_replay();
        Tracer& tracer = search->tracer;
        tracer.run_until([&](Processor* arrived) {
            const Position position = tracer.position();
            // What has just happened is still to be undone, unlike what is about to.
            const auto is_behind = [&](const Hit& hit) { return hit.is_done || position < here; };
            if (const auto hit = std::ranges::find_if(tracer.hits(), is_behind); hit != tracer.hits().end()) {
                hit_before = std::exchange(target, hit->is_done ? position - 1 : position);
                last_hit = *hit;
            }
            if (position < here && is_at_breakpoint(conditions_, arrived, thread)) {
                stop = {Stop::Kind::Breakpoint, arrived->id};
                target = position;
                last_hit.reset();
            }
            return position >= here;
        });
        stop = last_hit ? stop_at(tracer, *last_hit) : stop;
    }
    // Back to the call that made a transfer, unless there is something else to stop at on the way.
    if (last_hit && last_hit->is_done && last_hit->origin) {
        const auto cause = last_hit->origin_position ? last_hit->origin_position : find(*last_hit->origin, target);
        target = cause && *cause > hit_before ? *cause : target;
    }
    aligned_.reset();
    go_to(target);
    return stop;
}

Stop Timeline::step_back(ProcessorId thread) {
    aligned_.reset();
    if (thread == frames_of_ && shown_.value_or(frames_.size()) > 0) {
        shown_ = shown_.value_or(frames_.size()) - 1;
        return {Stop::Kind::Stepped, thread};
    }
    const uint64_t wanted = now().progress(thread).instructions - (now().has_arrived(thread) ? 1 : 0);
    if (wanted == 0) {
        return {Stop::Kind::Start, thread};
    }
    frames_.clear();
    frames_of_ = thread;
    replay_ = start_replay();
    Tracer& tracer = replay_->tracer;
    tracer.run_until([&](Processor* arrived) {
        if (arrived == nullptr || arrived->id != thread) {
            return false;
        }
        const uint64_t count = tracer.progress(thread).instructions;
        if (count < wanted && count + kKeptFrames >= wanted) {
            const uint32_t sp = arrived->hart.x[riscv::kSp];
            const std::span stack =
                part_from(std::span(arrived->local), p150::kLocalMemoryBase, sp, arrived->local.size());
            frames_.push_back({tracer.position(), arrived->hart, {stack.begin(), stack.end()}});
        }
        return count == wanted;
    });
    return {Stop::Kind::Stepped, thread};
}

Tracer* Timeline::aligned(ProcessorId thread, Risc sibling) {
    const ProcessorId other{thread.core, sibling};
    const Progress& own = now().progress(thread);
    const auto is_there = [&](const Tracer& tracer) {
        const Progress& progress = tracer.progress(other);
        return progress.last_call == own.last_call &&
               (!own.last_call || progress.calls.at(*own.last_call) == own.calls.at(*own.last_call));
    };
    if (is_there(now())) {
        return &now();
    }
    if (!aligned_ || !is_there(aligned_->tracer)) {
        aligned_ = start_replay();
        aligned_->tracer.run_until([&](Processor* arrived) {
            return arrived != nullptr && arrived->id == other && is_there(aligned_->tracer);
        });
    }
    return is_there(aligned_->tracer) ? &aligned_->tracer : nullptr;
}

}  // namespace tensim::debug
