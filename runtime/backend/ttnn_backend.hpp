// Runs launch files through an installed ttnn, on a card or on ttsim.
#pragma once

#include <chrono>
#include <optional>

#include "runtime/base/files.hpp"
#include "runtime/launch/run_case.hpp"

namespace tensim {

inline constexpr std::string_view kHowToGetTtnn =
    "run `pip install ttnn torch`, or set TENSIM_PYTHON to a Python that has them. ttnn also needs a card, or "
    "TT_METAL_SIMULATOR set to ttsim's library";

struct TtnnOptions {
    std::chrono::seconds time_limit{600};  // For each case. Neither a card nor ttsim ends a deadlock.
    bool every_tensor = false;             // If not, only those that have `expect` or no `data` can be read.
    const std::atomic<bool>* cancel = nullptr;
};

// Each case gets a process of its own, since ttsim ends the process on an error.
class TtnnBackend : public Backend {
public:
    // Throws `Error` if no Python has ttnn.
    explicit TtnnBackend(TtnnOptions options);

    [[nodiscard]] std::string_view name() const override { return "ttnn"; }
    std::optional<Diagnostic> run(const fs::path& path, const LaunchFile& file, Device& device) override;
    void read(const LaunchTensor& tensor, const BandHandler& use) override;

private:
    [[nodiscard]] fs::path file_of(const LaunchTensor& tensor, std::string_view stage) const;
    [[nodiscard]] std::string job_for(const fs::path& path, const LaunchFile& file, Device& device) const;

    TtnnOptions options_;
    fs::path python_;
    std::unique_ptr<ScratchFolder> scratch_;
};

}  // namespace tensim
