// The instruction sets that the vector forms are built for, and that this host has.
#pragma once

#include "sim/numerics/simd_targets.hpp"
// It must come first.
#include <hwy/targets.h>

namespace tensim {

inline std::vector<int64_t> instruction_sets() { return hwy::SupportedAndGeneratedTargets(); }

}  // namespace tensim
