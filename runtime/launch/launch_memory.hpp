// The keys of a launch file that put a device into an exact state. Captured launches use them.
#pragma once

#include <filesystem>

#include "runtime/device/device.hpp"
#include "runtime/launch/json_value.hpp"

namespace tensim {

// As the file's `device` key says. `grid` is for a file that names none.
Device open_device_for(const JsonValue& root, Compiler& compiler, Grid grid);

// An item of `memory`.
MemoryRange memory_range_of(const JsonValue& item, const Grid& grid);

// Each reads a .npy file of bytes, and throws `BadInput`.
void load_stored(Device& device, const Tensor& tensor, const std::filesystem::path& file);
void load_range(Device& device, const MemoryRange& range, const std::filesystem::path& file);

}  // namespace tensim
