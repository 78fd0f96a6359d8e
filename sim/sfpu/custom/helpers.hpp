// The parts of the library that a kernel's own vector code can call.
#pragma once

#include "kernels/include/tensim/vector/abi.h"
#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu::custom {

Float run_helper(Routine& r, abi::vector::Helper helper, Float x, uint32_t settings);

// Builds the routine of that call over `entries` of `dst_reg` from a row on. For an init there are none.
void run_entry(Routine& r, uint32_t call, uint32_t row, uint32_t entries);

}  // namespace tensim::sfpu::custom
