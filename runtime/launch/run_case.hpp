// Runs one launch file and judges it.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/device/device.hpp"
#include "runtime/tensor/compare.hpp"

namespace tensim {

enum class CaseStatus : uint8_t { Passed, Mismatch, Fault, Unsupported, Invalid };

std::string_view name_of(CaseStatus status);

struct LaunchFile;

struct CaseOptions {
    Grid grid{};
    RunOptions run{};
    std::optional<std::filesystem::path> out{};          // Results go to OUT/<case stem>/<tensor>.npy.
    std::function<void(const LaunchFile&)> on_parsed{};  // It may refuse the case by throwing `BadInput`.
};

struct CaseResult {
    std::filesystem::path path{};
    CaseStatus status = CaseStatus::Passed;
    Cycles cycles{};
    size_t tensors_compared = 0;
    std::vector<Diagnostic> diagnostics{};
    std::vector<Mismatch> mismatches{};
    std::vector<Zone> zones{};
    std::optional<std::vector<LineRounding>> rounding{};  // If it was asked for.
};

// Whatever goes wrong is in the result.
CaseResult run_case(const std::filesystem::path& path, Compiler& compiler, const CaseOptions& options = {});

}  // namespace tensim
