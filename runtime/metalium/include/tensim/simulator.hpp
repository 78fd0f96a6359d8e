// What only the simulator can tell a Metalium program. TENSIM_SIMULATOR is defined wherever this may be included.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "tensim/metalium/device.hpp"

namespace tensim::metalium {

struct Location {
    std::string file{};
    uint32_t line = 0;  // Zero if only the file is known.
};

// As in the JSON report.
struct Diagnostic {
    std::string kind{};
    std::string severity{};
    std::string message{};
    std::vector<Location> locations{};
    std::string text{};  // All of it, as `tensim run` prints it.
};

struct Zone {
    std::string name{};
    tt::tt_metal::CoreCoord core{};
    std::string processor{};
    uint64_t cycles = 0;
};

struct Run {
    uint64_t cycles = 0;
    std::vector<Zone> zones{};
    std::vector<Diagnostic> diagnostics{};
    double microseconds = 0;
    std::string bottleneck{};  // A sentence, or empty if the program did not run to its end.
};

// A kernel's fault, a compile error, or a call that was refused. The device can still be used.
class Fault : public std::runtime_error {
public:
    // There must be at least one, and the last is the cause.
    explicit Fault(std::vector<Diagnostic> diagnostics);

    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
    [[nodiscard]] const std::string& kind() const { return diagnostics_.back().kind; }

private:
    std::vector<Diagnostic> diagnostics_;
};

struct Settings {
    bool checks = true;
    std::optional<uint64_t> cycle_limit{};  // For each program. The default is that of `tensim run`.
    std::vector<std::string> suppress{};    // These three are as the flags of `tensim run`.
    std::vector<std::string> error{};
    std::optional<uint64_t> seed{};
    bool timing_only = false;  // Counts cycles, and computes no buffers.
    unsigned threads = 0;      // For tile arithmetic. Zero is one for each CPU.
};

// The latest program, also if it faulted. Both can be asked after the device is closed.
Run last_run(const tt::tt_metal::IDevice& device);
uint64_t total_cycles(const tt::tt_metal::IDevice& device);

void configure(tt::tt_metal::IDevice& device, const Settings& settings);

}  // namespace tensim::metalium
