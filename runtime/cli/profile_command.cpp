#include "runtime/cli/profile_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/device/recording.hpp"
#include "runtime/profile/views.hpp"

namespace tensim {
namespace {

bool uses_core(const CaseResult& result, CoreCoord core) {
    return std::ranges::any_of(result.recordings, [&](const auto& program) {
        return std::ranges::any_of(program->tracks, [&](const Recording::Track& track) {
            return program->grid.core_at(track.id.core) == core;
        });
    });
}

}  // namespace

int profile_command(ProfileArguments arguments) {
    const std::vector<fs::path> cases = cases_of(arguments.run);
    if (cases.size() > 2) {
        throw BadInput("", fmt::format("a profile shows one case or two, and {} were found", cases.size()));
    }
    const std::string second = cases.size() == 2 ? "-vs-" + cases[1].stem().string() : "";
    const fs::path page = arguments.page.value_or(cases[0].stem().string() + second + ".profile.html");
    check_output_file("--html", page, cases);
    arguments.run.options.run.record.lines = true;
    const std::optional<CoreCoord> core = arguments.core;
    std::vector<CaseResult> results;
    const int status = run_command(std::move(arguments.run), [&](const CaseResult& result) {
        if (core && !result.recordings.empty() && !uses_core(result, *core)) {
            throw BadInput("--core",
                           fmt::format("no kernel of {} runs on core {}", result.path.string(), to_string(*core)));
        }
        fmt::print("{}\n", profile_text(result, core));
        results.push_back(result);
    });
    if (status == kExitInterrupted ||
        std::ranges::any_of(results, [](const CaseResult& result) { return result.recordings.empty(); })) {
        fmt::print(stderr, "note: {}, so no page is written\n",
                   status == kExitInterrupted ? "the run was interrupted" : "a case ran no program");
        return status;
    }
    if (results.size() == 2) {
        fmt::print("{}\n", comparison_text(results[0], results[1], core));
    }
    at_key("--html", [&] { write_file(page, {profile_page(results, core)}); });
    fmt::print("wrote {}\n", printable(page.string()));
    return status;
}

}  // namespace tensim
