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
    std::optional<std::filesystem::path> trace;
    unsigned threads = 0;
    CaseOptions options;
    bool on_ttnn = false;
    TtnnOptions ttnn;
};

// Throws `BadInput` if there is none.
std::vector<std::filesystem::path> cases_of(const RunArguments& arguments);

void print(const CaseResult& result);
int exit_status_of(CaseStatus status);

// Throws `BadInput` if the path is a folder, or one of the cases.
void check_output_file(const std::string& flag, const std::filesystem::path& path,
                       std::span<const std::filesystem::path> cases);

// Returns the exit status. Throws `BadInput` if no case can be run. `on_result` is shown each case with its recordings.
int run_command(RunArguments arguments, const std::function<void(const CaseResult&)>& on_result = {});

}  // namespace tensim
