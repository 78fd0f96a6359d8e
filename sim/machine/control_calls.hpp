// Handlers for the end of a kernel, and for assertions, prints and zones.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

void finish(CallContext& context);
void unmodelled(CallContext& context);
void assert_failed(CallContext& context);
void print(CallContext& context);
void begin_zone(CallContext& context);
void end_zone(CallContext& context);

}  // namespace tensim::calls
