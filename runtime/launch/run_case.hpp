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
struct LaunchTensor;

using TensorReader = std::function<void(const LaunchTensor&, const BandHandler&)>;

// Runs a case's programs somewhere other than on the model.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;

    // `device` holds the tensors as they start. Returns what stopped the programs, and throws if they cannot start.
    virtual std::optional<Diagnostic> run(const std::filesystem::path& path, const LaunchFile& file,
                                          Device& device) = 0;
    virtual void read(const LaunchTensor& tensor, const BandHandler& use) = 0;
};

struct CaseOptions {
    Grid grid{};
    RunOptions run{};
    std::optional<std::filesystem::path> out{};          // Results go to OUT/<case stem>/<tensor>.npy.
    std::function<void(const LaunchFile&)> on_parsed{};  // It may refuse the case by throwing `BadInput`.
    std::function<void(const LaunchFile&, const TensorReader&)> on_finished{};  // If every program ran to its end.
    Backend* backend = nullptr;
    // Runs one of the file's programs, in place of `Device::run`.
    std::function<RunResult(Device&, const LaunchFile&, const Program&, const RunOptions&)> launcher{};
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
    std::string backend{};                                // Empty for the model, which alone counts cycles.
    bool timing_only = false;
    size_t programs = 0;                     // That were run.
    std::optional<Bottleneck> bottleneck{};  // Of the longest.
    std::vector<std::shared_ptr<const Recording>> recordings{};
};

// Whatever goes wrong is in the result.
CaseResult run_case(const std::filesystem::path& path, Compiler& compiler, const CaseOptions& options = {});

}  // namespace tensim
