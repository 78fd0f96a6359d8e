// `tensim new`.
#pragma once

#include <filesystem>

namespace tensim {

// Writes a project that runs as it is. The folder must be new or empty, and after a failure it is as it was.
void new_command(const std::filesystem::path& folder);

}  // namespace tensim
