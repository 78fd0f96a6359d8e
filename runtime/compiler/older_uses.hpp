// Where a kernel uses the spellings of older releases, which kernels/include/tensim/porting.h marks.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/diagnostic.hpp"

namespace tensim {

struct OlderUse {
    // What a card's build of 0.81.1 does: refuses it, accepts it, or accepts it with another meaning.
    enum class Fate : uint8_t { Removed, Deprecated, Changed };

    Fate fate = Fate::Removed;
    std::filesystem::path file{};
    uint32_t line = 0;
    std::string name{};  // Empty for a kernel that needs the older headers for no marked name.
    std::string now{};   // What to write instead.
};

// The uses in the user's files, from the compiler's warnings.
std::vector<OlderUse> older_uses_in(std::string_view output, const std::vector<std::filesystem::path>& system_folders);
std::string without_older_uses(std::string_view output);

// For the cache.
std::string to_text(const std::vector<OlderUse>& uses);
std::vector<OlderUse> older_uses_from(std::string_view text);

bool is_ttnn_header(const std::filesystem::path& file);

// One for each line and name. In ttnn's own headers, which the author does not port, one for each name.
std::vector<Diagnostic> porting_notes(std::vector<OlderUse> uses);

std::string describe(const OlderUse& use);

}  // namespace tensim
