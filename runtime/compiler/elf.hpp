// Loads what our linker script makes: one segment of code and constants, and at most one of globals.
#pragma once

#include <string_view>

#include "sim/machine/launch.hpp"

namespace tensim {

// Throws `BadInput` for anything else.
KernelImage load_elf(std::string_view file);

}  // namespace tensim
