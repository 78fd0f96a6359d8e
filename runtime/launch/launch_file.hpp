// Reads a launch file, format 1. docs/launch-files.md defines it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/device/device.hpp"
#include "runtime/launch/declared_diagnostics.hpp"
#include "runtime/launch/json_value.hpp"

namespace tensim {

inline constexpr uint64_t kMaxLaunchFileBytes = uint64_t{32} << 20;

struct LaunchTensor {
    std::string name;
    Tensor tensor;
    std::optional<std::filesystem::path> data{};
    std::optional<std::filesystem::path> expect{};
    std::optional<std::filesystem::path> stored{};
};

struct LaunchMemory {
    MemoryRange range;
    std::filesystem::path data;
};

struct LaunchFile {
    std::vector<LaunchTensor> tensors;
    std::vector<Program> programs;
    std::vector<DeclaredDiagnostic> diagnostics;
    std::vector<LaunchMemory> memory{};
};

// Arguments refer to the tensors' addresses, so this allocates them on `device`. Paths are relative to `folder`.
// Throws `BadInput` or `JsonSyntaxError`.
LaunchFile parse_launch_file(std::string_view text, const std::filesystem::path& folder, Device& device);

// For a device from `open_device_for`, which heeds the file's `device` key.
LaunchFile parse_launch_file(const JsonValue& root, const std::filesystem::path& folder, Device& device);

// For a host that describes its tensors and programs one at a time, in the JSON of a launch file.
struct TensorRequest {
    TensorSpec spec;
    AllocateOptions options;
};
TensorRequest parse_tensor(const JsonValue& tensor);

// A CB names its tensor as the device does. Paths are taken as they are, with no variables.
Program parse_program(const JsonValue& program, Device& device);

}  // namespace tensim
