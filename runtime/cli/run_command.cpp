#include "runtime/cli/run_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cli/progress.hpp"
#include "runtime/device/print_cores.hpp"
#include "runtime/launch/case_runner.hpp"
#include "runtime/launch/find_cases.hpp"
#include "runtime/platform/platform.hpp"
#include "runtime/profile/device_log.hpp"
#include "runtime/profile/perfetto.hpp"
#include "runtime/report/json_report.hpp"
#include "runtime/report/text_report.hpp"

namespace tensim {
namespace {

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

// An earlier report or trace in a folder of cases is not a case. A launch file is left for `check_outputs` to refuse.
bool is_earlier_output(const fs::path& path, const std::optional<fs::path>& output, std::string_view expected) {
    if (!output || !same_file(path, *output)) {
        return false;
    }
    std::string start(expected.size(), '\0');
    std::ifstream stream(path, std::ios::binary);
    stream.read(start.data(), static_cast<std::streamsize>(start.size()));
    return stream.gcount() == 0 || start == expected;
}

void check_outputs(const RunArguments& arguments, const std::vector<fs::path>& cases) {
    if (arguments.report) {
        check_output_file("--report", *arguments.report, cases);
    }
    if (arguments.trace) {
        check_output_file("--trace", *arguments.trace, cases);
    }
    if (arguments.report && arguments.trace &&
        fs::absolute(*arguments.report).lexically_normal() == fs::absolute(*arguments.trace).lexically_normal()) {
        throw BadInput("--trace", "--report names the same file");
    }
    if (!arguments.options.out) {
        return;
    }
    if (arguments.options.run.timing_only) {
        throw BadInput("--out", "--timing-only computes no tensors to write");
    }
    std::map<fs::path, fs::path> by_stem;
    for (const fs::path& path : cases) {
        if (const auto [entry, is_new] = by_stem.emplace(path.stem(), path);
            !is_new && !same_file(entry->second, path) && entry->second != path) {
            throw BadInput("--out", fmt::format("{} and {} would write to the same folder; run them apart",
                                                entry->second.string(), path.string()));
        }
        if (path.stem() == "..") {
            throw BadInput("--out", fmt::format("{} has no name for a folder", path.string()));
        }
    }
}

// Returns the exit status.
int summarise(const std::vector<CaseResult>& results) {
    std::map<CaseStatus, size_t> counts{{CaseStatus::Passed, 0}};
    for (const CaseResult& result : results) {
        ++counts[result.status];
    }
    if (results.size() > 1) {
        std::vector<std::string> parts;
        parts.reserve(counts.size());
        for (const auto& [status, count] : counts) {
            parts.push_back(fmt::format("{} {}", count, name_of(status)));
        }
        fmt::print("{} cases: {}\n", results.size(), fmt::join(parts, ", "));
    }
    return exit_status_of(counts.rbegin()->first);
}

}  // namespace

void print(const CaseResult& result) {
    (void)std::fflush(stdout);
    for (const Diagnostic& diagnostic : result.diagnostics) {
        fmt::print(stderr, "{}", render(diagnostic));
    }
    fmt::print("{}{}", verdict(result), timing_of(result));
    for (const Mismatch& mismatch : result.mismatches) {
        fmt::print("{}", render(mismatch));
    }
    if (result.rounding) {
        fmt::print("{}", render(*result.rounding));
    }
    (void)std::fflush(stdout);
}

int exit_status_of(CaseStatus status) {
    if (status == CaseStatus::Passed) {
        return kExitPassed;
    }
    return status >= CaseStatus::Unsupported ? kExitRefused : kExitFailed;
}

std::vector<fs::path> cases_of(const RunArguments& arguments) {
    std::vector<fs::path> cases;
    for (const fs::path& argument : arguments.cases) {
        for (const fs::path& path : find_cases(argument)) {
            if (path == argument || (!is_earlier_output(path, arguments.report, "{\n  \"format\": 1,\n  \"cases\"") &&
                                     !is_earlier_output(path, arguments.trace, PerfettoTrace::kStart))) {
                cases.push_back(path);
            }
        }
    }
    if (cases.empty()) {
        throw BadInput("", "no case was found");
    }
    return cases;
}

void check_output_file(const std::string& flag, const fs::path& path, std::span<const fs::path> cases) {
    if (std::error_code ignored; fs::is_directory(path, ignored)) {
        throw BadInput(flag, fmt::format("{} is a folder", path.string()));
    }
    for (const fs::path& other : cases) {
        if (same_file(path, other)) {
            throw BadInput(flag, fmt::format("{} is one of the cases, and would be overwritten", other.string()));
        }
    }
}

int run_command(RunArguments arguments, const std::function<void(const CaseResult&)>& on_result) {
    const std::vector<fs::path> cases = cases_of(arguments);
    check_outputs(arguments, cases);
    const std::atomic<bool>& interrupted = platform::catch_interrupts();
    arguments.options.run.cancel = &interrupted;
    std::optional<TtnnBackend> ttnn;
    if (arguments.on_ttnn) {
        arguments.ttnn.cancel = &interrupted;
        arguments.options.backend = &ttnn.emplace(arguments.ttnn);
    } else {
        arguments.options.run.printing = printing_from_environment();
        arguments.options.run.record.markers = device_log_is_on();
    }
    PerfettoTrace trace(cases.size());
    if (arguments.trace) {
        arguments.options.run.record.events = trace.events_per_case();
    }
    CaseRunner runner(cases, arguments.options, arguments.threads);
    std::vector<CaseResult> results;
    for (size_t i = 0; i < cases.size() && !interrupted; ++i) {
        {
            Progress progress(fmt::format("[{}/{}] {}", i + 1, cases.size(), cases[i].filename().string()));
            results.push_back(runner.next([&progress](Cycles cycles) { progress.reached(cycles); }));
        }
        CaseResult& result = results.back();
        print(result);
        if (const std::optional<Cycles> cut = arguments.trace ? trace.add(result) : std::nullopt) {
            fmt::print(stderr,
                       "note: the trace holds {} events of a case, so from cycle {} it has only kernels and zones\n",
                       trace.events_per_case(), cut->count);
        }
        if (arguments.options.run.record.markers) {
            std::ranges::for_each(result.recordings, [](const auto& recording) { add_to_device_log(*recording); });
        }
        if (on_result) {
            on_result(result);
        }
        result.recordings.clear();
    }
    const int status = summarise(results);
    if (arguments.report) {
        at_key("--report", [&] { write_file(*arguments.report, {json_report(results)}); });
    }
    if (arguments.trace) {
        at_key("--trace", [&] { trace.write(*arguments.trace); });
    }
    return interrupted ? kExitInterrupted : status;
}

}  // namespace tensim
