// `tensim run`.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "runtime/backend/ttnn_backend.hpp"
#include "runtime/launch/run_case.hpp"

namespace tensim {

inline constexpr int kExitPassed = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitRefused = 2;
inline constexpr int kExitInterrupted = 130;

struct RunArguments {
    std::vector<std::filesystem::path> cases;
    std::optional<std::filesystem::path> report;
    unsigned threads = 0;
    CaseOptions options;
    bool on_ttnn = false;
    TtnnOptions ttnn;
};

// Throws `BadInput` if there is none.
std::vector<std::filesystem::path> cases_of(const RunArguments& arguments);

void print(const CaseResult& result);
int exit_status_of(CaseStatus status);

// Returns the exit status. Throws `BadInput` if no case can be run.
int run_command(RunArguments arguments);

}  // namespace tensim
