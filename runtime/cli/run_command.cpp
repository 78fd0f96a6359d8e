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
#include "runtime/report/json_report.hpp"
#include "runtime/report/text_report.hpp"

namespace tensim {
namespace {

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

// An earlier report in a folder of cases is not a case, but a launch file must never be written over.
bool holds_a_report(const fs::path& path) {
    constexpr std::string_view kStart = "{\n  \"format\": 1,\n  \"cases\"";
    std::string start(kStart.size(), '\0');
    std::ifstream stream(path, std::ios::binary);
    stream.read(start.data(), static_cast<std::streamsize>(start.size()));
    return stream.gcount() == 0 || start == kStart;
}

void check_outputs(const RunArguments& arguments, const std::vector<fs::path>& cases) {
    if (std::error_code ignored; arguments.report && fs::is_directory(*arguments.report, ignored)) {
        throw BadInput("--report", fmt::format("{} is a folder", arguments.report->string()));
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
    fmt::print("{}", verdict(result));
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
            if (!arguments.report || !same_file(path, *arguments.report)) {
                cases.push_back(path);
            } else if (path == argument || !holds_a_report(path)) {
                throw BadInput("--report",
                               fmt::format("{} is one of the cases, and would be overwritten", path.string()));
            }
        }
    }
    if (cases.empty()) {
        throw BadInput("", "no case was found");
    }
    return cases;
}

int run_command(RunArguments arguments) {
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
    }
    CaseRunner runner(cases, arguments.options, arguments.threads);
    std::vector<CaseResult> results;
    for (size_t i = 0; i < cases.size() && !interrupted; ++i) {
        {
            Progress progress(fmt::format("[{}/{}] {}", i + 1, cases.size(), cases[i].filename().string()));
            results.push_back(runner.next([&progress](Cycles cycles) { progress.reached(cycles); }));
        }
        print(results.back());
    }
    const int status = summarise(results);
    if (arguments.report) {
        at_key("--report", [&] { write_file(*arguments.report, {json_report(results)}); });
    }
    return interrupted ? kExitInterrupted : status;
}

}  // namespace tensim
