#pragma once

#include <filesystem>
#include <set>

#include "runtime/program/program.hpp"

namespace tensim {

// Copies the kernels and the other `files` that their builds read to `folder`, so that they find each other there.
// In the result, all paths are relative to that folder.
Program copy_sources(Program program, const std::set<std::filesystem::path>& files,
                     const std::filesystem::path& folder);

}  // namespace tensim
