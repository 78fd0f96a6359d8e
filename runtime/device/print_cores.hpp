#pragma once

#include <optional>

#include "runtime/program/cores.hpp"

namespace tensim {

// The cores that TT_METAL_DPRINT_CORES names, if it is set. Throws `Error` if it cannot be read.
std::optional<CoreSet> print_cores();

}  // namespace tensim
