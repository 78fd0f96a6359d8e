// What lies behind a Metalium device, and how the runtime's errors become `Fault`.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "runtime/device/device.hpp"
#include "tensim/simulator.hpp"

namespace tensim::metalium {

namespace metal = tt::tt_metal;

[[noreturn]] void refuse(std::string_view call, const std::string& cause);
[[noreturn]] void unsupported(std::string_view call, const std::string& what);
[[noreturn]] void rethrow_as_fault(std::string_view call);

// Prints each text once.
void warn(const std::string& message);

template <typename Action>
auto guarded(std::string_view call, Action action) {
    try {
        return action();
    } catch (...) {
        rethrow_as_fault(call);
    }
}

// A coordinate too large for 32 bits stays outside every grid.
tensim::CoreCoord core_of(const metal::CoreCoord& core);
CoreSet core_set_of(const metal::CoreRangeSet& cores);
metal::CoreRangeSet set_of(const AnyCores& cores);

// Throws for a format that is not modelled.
DataFormat format_of(std::string_view call, tt::DataFormat format);

// Any number of threads may use one.
class Chip {
public:
    Chip(Grid grid, L1Settings l1) : grid_(grid), device_(std::make_unique<Device>(compiler_, grid, l1)) {}

    // Gives `action` the open device.
    template <typename Action>
    auto use(std::string_view call, Action action) {
        const std::lock_guard lock(mutex_);
        if (!device_) {
            refuse(call, "the device has been closed");
        }
        return guarded(call, [&] { return action(*device_); });
    }

    void require_open(std::string_view call) {
        use(call, [](Device& /*device*/) {});
    }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] Compiler& compiler() { return compiler_; }
    [[nodiscard]] bool is_open() const;
    bool close();
    void release(const Tensor& tensor);

    // While a trace is being captured, the program is only recorded.
    void launch(std::string_view call, const Program& program);

    uint32_t begin_trace();
    void end_trace(uint32_t trace);
    void replay_trace(uint32_t trace);
    void release_trace(uint32_t trace);
    void refuse_in_trace(std::string_view call) const;

    [[nodiscard]] Run last_run() const;
    [[nodiscard]] uint64_t total_cycles() const;
    void configure(const Settings& settings);

private:
    std::vector<Program>& programs_of(std::string_view call, uint32_t trace);

    mutable std::recursive_mutex mutex_;
    Grid grid_;
    Compiler compiler_;
    std::unique_ptr<Device> device_;
    Settings settings_;
    Run last_run_;
    uint64_t total_cycles_ = 0;
    std::map<uint32_t, std::vector<Program>> traces_;
    std::optional<uint32_t> capturing_;
    uint32_t next_trace_ = 0;
};

}  // namespace tensim::metalium
