#include "runtime/metalium/chip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/base/text.hpp"
#include "runtime/debug/session.hpp"
#include "runtime/device/print_cores.hpp"
#include "runtime/platform/platform.hpp"
#include "runtime/profile/device_log.hpp"
#include "runtime/report/text_report.hpp"

namespace tensim::metalium {
namespace {

Diagnostic published(const tensim::Diagnostic& from) {
    Diagnostic diagnostic{from.kind, std::string(name_of(from.severity)), from.message, {}, render(from)};
    for (const tensim::Location& location : from.locations) {
        diagnostic.locations.push_back({location.file.string(), location.line});
    }
    return diagnostic;
}

Run published(const RunResult& result) {
    Run run{result.cycles.count};
    run.microseconds = p150::microseconds(result.cycles);
    run.bottleneck = result.bottleneck ? result.bottleneck->sentence : "";
    for (const tensim::Zone& zone : result.zones) {
        run.zones.push_back(
            {zone.name, {zone.core.x, zone.core.y}, std::string(name_of(zone.processor)), zone.cycles.count});
    }
    for (const tensim::Diagnostic& diagnostic : result.diagnostics) {
        run.diagnostics.push_back(published(diagnostic));
    }
    return run;
}

std::string text_of_all(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += diagnostic.text;
    }
    return text;
}

Fault fault_of(std::string_view kind, std::string_view call, std::string_view cause) {
    return Fault({published({std::string(kind), Severity::Error, fmt::format("{}: {}", call, cause)})});
}

// A program that is launched in a loop would otherwise repeat itself.
void print_once(const std::string& key, const std::string& text) {
    static std::mutex mutex;
    static std::set<std::string> printed;
    const std::lock_guard lock(mutex);
    if (printed.insert(key).second) {
        fmt::print(stderr, "{}", text);
    }
}

}  // namespace

Fault::Fault(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(text_of_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

void refuse(std::string_view call, const std::string& cause) { throw fault_of(kind::kBadInput, call, cause); }

void unsupported(std::string_view call, const std::string& what) {
    throw fault_of(kind::kUnsupported, call, what + " is not modelled");
}

void rethrow_as_fault(std::string_view call) {
    try {
        throw;
    } catch (const BadInput& error) {
        refuse(call, error.what());
    } catch (const Error& error) {
        throw Fault({published(error.diagnostic())});
    } catch (const std::filesystem::filesystem_error& error) {
        throw fault_of(kind::kEnvironment, call, error.what());
    }
}

void warn(const std::string& message) { print_once(message, fmt::format("tensim: {}\n", message)); }

bool Chip::is_open() const {
    const std::lock_guard lock(mutex_);
    return device_ != nullptr;
}

bool Chip::close() {
    const std::lock_guard lock(mutex_);
    return std::exchange(device_, nullptr) != nullptr;
}

void Chip::release(const Tensor& tensor) {
    const std::lock_guard lock(mutex_);
    if (device_) {
        device_->deallocate(tensor);
    }
}

void Chip::launch(std::string_view call, const Program& program) {
    use(call, [&](Device& device) {
        if (capturing_) {
            device.check(program);
            traces_[*capturing_].push_back(program);
            return;
        }
        RunOptions options;
        options.checks = settings_.checks;
        // Several of tt-metal's own examples have such faults.
        options.treatments = {.suppress = settings_.suppress, .error = settings_.error, .harmless_only_warns = true};
        const std::string suppressed = platform::environment("TENSIM_SUPPRESS").value_or("");
        for (const std::string_view name : split(suppressed, ", ")) {
            options.treatments.suppress.emplace_back(name);
        }
        options.seed = settings_.seed;
        options.timing_only = settings_.timing_only;
        options.threads = settings_.threads;
        options.printing = printing_from_environment();
        if (settings_.cycle_limit) {
            options.cycle_limit = Cycles{*settings_.cycle_limit};
        }
        options.record.markers = device_log_is_on();
        last_run_ = {};
        const RunResult result = debug::run_or_debug(device, program, options);
        last_run_ = published(result);
        total_cycles_ += last_run_.cycles;
        if (result.recording) {
            add_to_device_log(*result.recording);
        }
        if (!result.finished) {
            throw Fault(last_run_.diagnostics);
        }
        for (const Diagnostic& diagnostic : last_run_.diagnostics) {
            const Location place = diagnostic.locations.empty() ? Location{} : diagnostic.locations.front();
            print_once(fmt::format("{} {} {}", diagnostic.kind, place.file, place.line), diagnostic.text);
        }
    });
}

void Chip::refuse_in_trace(std::string_view call) const {
    const std::lock_guard lock(mutex_);
    if (capturing_) {
        refuse(call, "a trace is being captured, and only programs can be part of one");
    }
}

std::vector<Program>& Chip::programs_of(std::string_view call, uint32_t trace) {
    refuse_in_trace(call);
    if (!traces_.contains(trace)) {
        refuse(call, fmt::format("there is no trace {}", trace));
    }
    return traces_[trace];
}

uint32_t Chip::begin_trace() {
    const std::lock_guard lock(mutex_);
    require_open("BeginTraceCapture");
    refuse_in_trace("BeginTraceCapture");
    traces_[next_trace_] = {};
    capturing_ = next_trace_;
    return next_trace_++;
}

void Chip::end_trace(uint32_t trace) {
    const std::lock_guard lock(mutex_);
    if (capturing_ != trace) {
        refuse("EndTraceCapture", fmt::format("trace {} is not being captured", trace));
    }
    capturing_.reset();
}

void Chip::replay_trace(uint32_t trace) {
    const std::lock_guard lock(mutex_);
    for (const Program& program : programs_of("ReplayTrace", trace)) {
        launch("ReplayTrace", program);
    }
}

void Chip::release_trace(uint32_t trace) {
    const std::lock_guard lock(mutex_);
    programs_of("ReleaseTrace", trace);
    traces_.erase(trace);
}

Run Chip::last_run() const {
    const std::lock_guard lock(mutex_);
    return last_run_;
}

uint64_t Chip::total_cycles() const {
    const std::lock_guard lock(mutex_);
    return total_cycles_;
}

void Chip::configure(const Settings& settings) {
    const std::lock_guard lock(mutex_);
    guarded("configure", [&] { Treatments{settings.suppress, settings.error}.check(); });
    settings_ = settings;
}

Run last_run(const metal::IDevice& device) { return device.chip()->last_run(); }
uint64_t total_cycles(const metal::IDevice& device) { return device.chip()->total_cycles(); }
void configure(metal::IDevice& device, const Settings& settings) { device.chip()->configure(settings); }

}  // namespace tensim::metalium
