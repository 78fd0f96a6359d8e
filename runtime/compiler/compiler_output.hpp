// Reads what clang and its linker print.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "runtime/base/diagnostic.hpp"

namespace tensim {

// A warning or an error.
struct CompilerMessage {
    std::string_view text{};    // All of it: the includes that led there, its source lines and its notes.
    std::string_view words{};   // What it says.
    std::string_view option{};  // The warning's name, such as `sign-compare`.
    std::optional<Location> place{};
    std::optional<Location> included_at{};  // Unless the message before was in the same file.
};

std::vector<CompilerMessage> messages_in(std::string_view output);

// From "FILE:LINE:COLUMN: error: ...", "In file included from FILE:LINE:" or the linker's ">>> ... (FILE:LINE)".
std::optional<Location> location_in(std::string_view line);

}  // namespace tensim
