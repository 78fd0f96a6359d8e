// A kernel's own vector code is recorded, and runs as one tile operation when its thread next does anything else.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

// These are only for a processor that has run some.
bool vector_code_is_due(const Processor& processor, const ApiCall& next);
void run_vector_code(CallContext& context);
// Before each call, which may rely on state that vector code has changed, or change some.
void meet_vector_code(const CallContext& context);

}  // namespace tensim::calls
