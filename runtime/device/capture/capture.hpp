// Writes one launch out as a launch file that needs nothing outside its folder.
#pragma once

#include <filesystem>
#include <memory>
#include <set>

#include "runtime/device/device.hpp"

namespace tensim {

// Failures throw `Error`, and leave no folder behind.
class LaunchCapture {
public:
    // Does nothing unless the options or TENSIM_CAPTURE name a folder. The launch file is complete from here on, but
    // for `expect`, so that a run which is killed leaves one too. `files` are those that the compiler read.
    LaunchCapture(Device& device, undefined::Shadow& shadow, const Program& program,
                  const std::set<std::filesystem::path>& files, const RunOptions& options);
    LaunchCapture(const LaunchCapture&) = delete;
    LaunchCapture& operator=(const LaunchCapture&) = delete;
    ~LaunchCapture();

    void finish(const RunResult& result);

    [[nodiscard]] std::optional<std::filesystem::path> launch_file() const;

private:
    class Writer;
    std::unique_ptr<Writer> writer_;
};

}  // namespace tensim
