// The routines of the compute API that run on the vector unit. Each file of library/ holds one family.
#pragma once

#include <span>

#include "sim/sfpu/program_cache.hpp"

namespace tensim::sfpu {

std::span<const Entry> library();

}  // namespace tensim::sfpu
