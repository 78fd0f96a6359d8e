// Whether a program's code and data fit the card's fixed budgets, and what takes the most of them.
// The sizes are those of our builds, so they are estimates.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/base/diagnostic.hpp"
#include "runtime/compiler/compiler.hpp"
#include "runtime/device/placement.hpp"

namespace tensim {

// A program with such a kernel cannot be loaded.
std::optional<Diagnostic> check_globals(const Program& program, const std::vector<KernelBuilds>& builds,
                                        const Placement& placement, const Grid& grid);

// The model could run these, and a card would refuse them.
std::vector<Diagnostic> check_constants_and_code(const Program& program, const std::vector<KernelBuilds>& builds,
                                                 const Placement& placement, const Grid& grid);

// The largest variables in the frames of the functions that hold these addresses.
std::vector<Location> largest_locals(const std::filesystem::path& elf, std::span<const uint32_t> frames);

}  // namespace tensim
