// An init programs what a unit does, and a tile call only starts it. These tell the checks about both.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

inline void programs(const CallContext& context, Operation operation) {
    context.chip.observers.notify(UnitProgrammed{context.origin, context.call.id, operation});
}

// `init` is the call to suggest when the thread was programmed for something else.
inline void relies_on(const CallContext& context, Operation operation, std::string_view init) {
    context.chip.observers.notify(ProgramStarted{context.origin, context.call.id, operation, init});
}

}  // namespace tensim::calls
