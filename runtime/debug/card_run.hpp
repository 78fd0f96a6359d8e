// Kernels that were rebuilt for a debugger take other cycles, and their compiler may fold floats differently.
// So the results come from a second run, of the kernels as the card would build them.
#pragma once

#include "runtime/debug/target.hpp"

namespace tensim::debug {

// Mends `memories`, unless the user has edited the run. Returns the second run's cycles, zones and errors.
RunResult run_as_on_card(Target& target, const BuiltProgram& rebuilt, const BuiltProgram& card, Memories& memories);

}  // namespace tensim::debug
