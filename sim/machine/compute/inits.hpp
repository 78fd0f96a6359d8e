// An init programs what a unit does, and a tile call only starts it. These tell the checks about both.
#pragma once

#include "sim/machine/compute/costs.hpp"

namespace tensim::calls {

// `mode3` is empty for an init that leaves that address mode alone, as every uninit does.
inline void programs(const CallContext& context, Operation operation,
                     std::optional<tensix::Mode3> mode3 = tensix::Mode3::Unknown) {
    if (mode3 && !operation.family.empty() && context.processor.id.risc == Risc::Math) {
        context.core().engine->math.mode3 = *mode3;
        context.core().engine->math.mode3_init = context.call.name;
    }
    const Risc thread = context.processor.id.risc;
    const timing::Param& math_or_pack = thread == Risc::Math ? timing::kMathInit : timing::kPackInit;
    configure_unit(context, thread == Risc::Unpack ? timing::kUnpackInit : math_or_pack);
    context.chip.observers.notify(UnitProgrammed{context.origin, context.call.id, operation});
}

// `init` is the call to suggest when the thread was programmed for something else.
inline void relies_on(const CallContext& context, Operation operation, std::string_view init) {
    context.chip.observers.notify(ProgramStarted{context.origin, context.call.id, operation, init});
}

}  // namespace tensim::calls
