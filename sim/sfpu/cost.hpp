// How long a program keeps the vector unit.
#pragma once

#include "sim/sfpu/program_cache.hpp"

namespace tensim::sfpu {

// Of a kernel's own vector code, whose instructions are the program's steps.
uint32_t cycles_as_written(const Program& program);

// Of a call of the library, whose steps leave out the predication, the constants and the loop of the card's code.
uint32_t cycles_of_call(const Entry& entry, const Program& program);

}  // namespace tensim::sfpu
