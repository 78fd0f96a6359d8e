// What a card's build would refuse in a kernel that clang has accepted, as far as we can tell.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/diagnostic.hpp"

namespace tensim {

struct Refusal {
    Location place;
    std::string why;
};

// Turns on clang's counterparts of the warnings that are errors to the card's GCC.
std::vector<std::string> strict_flags();

std::vector<Refusal> refused_warnings(std::string_view output,
                                      const std::vector<std::filesystem::path>& system_folders);

// Finds what clang has no warning for, in the preprocessed kernel.
std::vector<Refusal> refused_words(std::string_view preprocessed, bool compute,
                                   const std::vector<std::filesystem::path>& system_folders);

// A function's static variable that is initialised at run time leaves a guard in the object file.
std::vector<Refusal> refused_statics(std::string_view object, const std::filesystem::path& source);

Diagnostic describe_refusals(const std::filesystem::path& source, std::vector<Refusal> refusals);

}  // namespace tensim
