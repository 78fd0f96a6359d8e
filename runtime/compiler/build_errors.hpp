// Turns a failed build into a diagnostic.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "runtime/base/diagnostic.hpp"
#include "runtime/program/program.hpp"

namespace tensim {

// The message is the tool's own. The kind is `unsupported` if the first error is about a part of tt-metal that we lack.
Diagnostic describe_build_failure(const std::filesystem::path& source, std::string_view output,
                                  const std::vector<std::filesystem::path>& system_folders);

bool is_user_file(const std::filesystem::path& file, const std::vector<std::filesystem::path>& system_folders);

// For a header of tt-metal's that tensim has no counterpart of.
Diagnostic refuse_header(const std::filesystem::path& source, const std::filesystem::path& header);

// Turns the failure into `arg-range` if its first error is a compile-time argument that was not given.
Diagnostic blame_arguments(Diagnostic failure, const KernelSpec& kernel);

}  // namespace tensim
