#include "runtime/cli/explain_command.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "runtime/cli/progress.hpp"
#include "runtime/cli/run_command.hpp"
#include "runtime/launch/find_cases.hpp"
#include "runtime/platform/platform.hpp"
#include "runtime/report/text_report.hpp"

namespace tensim {

int explain_command(ExplainArguments arguments) {
    std::filesystem::path& path = arguments.question.path;
    const std::vector<std::filesystem::path> cases = find_cases(path);
    if (cases.size() != 1) {
        throw BadInput("CASE", fmt::format("{} holds {} cases; name one", path.string(), cases.size()));
    }
    path = cases.front();
    const std::atomic<bool>& interrupted = platform::catch_interrupts();
    Compiler compiler({.threads = arguments.threads, .cancel = &interrupted});
    arguments.options.run.cancel = &interrupted;
    const explain::Answer answer = [&] {
        Progress progress(path.filename().string());
        arguments.options.run.progress = [&progress](Cycles cycles) { progress.reached(cycles); };
        return explain_case(arguments.question, compiler, arguments.options);
    }();
    for (const Diagnostic& diagnostic : answer.run.diagnostics) {
        fmt::print(stderr, "{}", render(diagnostic));
    }
    if (interrupted) {
        return kExitInterrupted;
    }
    if (!answer.trace.empty()) {
        fmt::print("{}", tell(answer, arguments.story));
        return kExitPassed;
    }
    if (answer.run.status >= CaseStatus::Unsupported) {
        return kExitRefused;
    }
    fmt::print(stderr, "note: the case did not run to its end, so there is no result to explain\n");
    return kExitFailed;
}

}  // namespace tensim
