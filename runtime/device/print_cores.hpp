#pragma once

#include <optional>

#include "runtime/program/cores.hpp"
#include "sim/trace/prints.hpp"

namespace tensim {

// The cores that TT_METAL_DPRINT_CORES names, if it is set. Throws `Error` if it cannot be read.
std::optional<CoreSet> print_cores();

// Sends those cores' prints to the standard output.
std::optional<PrintOptions> printing_from_environment();

}  // namespace tensim
