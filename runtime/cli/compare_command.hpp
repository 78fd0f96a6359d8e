// `tensim compare`.
#pragma once

#include "runtime/cli/run_command.hpp"

namespace tensim {

// Runs each case on the model and through ttnn, and compares every tensor. Returns the exit status.
int compare_command(RunArguments arguments);

}  // namespace tensim
