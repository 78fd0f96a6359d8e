// For a handler that does more than run the routine which its row names.
#pragma once

#include "sim/machine/compute/operands.hpp"

namespace tensim::calls {

std::shared_ptr<const sfpu::Program> program_of(const CallContext& context, const tensix::Engine& engine);
void run_routine(CallContext& context);

}  // namespace tensim::calls
