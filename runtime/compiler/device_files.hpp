// The files under kernels/, which are built into the library so that it works from anywhere.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "runtime/base/host_files.hpp"

namespace tensim {

// Defined in a file that the build generates.
std::span<const EmbeddedFile> embedded_files();

const std::string& device_files_hash();

// Writes them out, with a stub for each unmodelled function and a header for each old path.
// Files that are already right are left alone.
void install_device_files(const std::filesystem::path& folder);

}  // namespace tensim
