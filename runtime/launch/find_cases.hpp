// The launch files that the command line names.
#pragma once

#include <filesystem>
#include <vector>

namespace tensim {

// A folder means the *.json below it, in order of name, less hidden folders and compile_commands.json.
// Anything else means itself. Throws `BadInput` for a folder that has none or cannot be read.
std::vector<std::filesystem::path> find_cases(const std::filesystem::path& argument);

}  // namespace tensim
