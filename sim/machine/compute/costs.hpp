// What a compute call costs its thread, and the instructions that it puts in the thread's queue.
#pragma once

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api.hpp"

namespace tensim::calls {

// The instructions that go with an operation's own, as counted in the library's code.
inline constexpr uint32_t kUnpackInstructions = 4;
inline constexpr uint32_t kMathInstructions = 2;
inline constexpr uint32_t kPackInstructions = 8;

// Blocks reach the model tile by tile, and a later tile is part of the same call on the card.
inline bool is_whole_call(const CallContext& context) { return context.call.cost == &timing::kTileCall; }

// The processor's own instructions. Returns its time after them.
inline Cycles spend(const CallContext& context, const timing::Param& cost) {
    return context.processor.hart.time += cost.cycles;
}

// A thread runs ahead of its unit until its queue is full.
inline void wait_for_queue(const CallContext& context) {
    context.stall_until(context.core().engine->pipeline.queue(context.processor.id.risc).admitted());
}

inline void prepare_unit(const CallContext& context, Cycles duration, uint32_t instructions) {
    context.core().engine->pipeline.prepare(context.processor.id.risc, context.processor.hart.time, duration,
                                            instructions);
    wait_for_queue(context);
}

// About a third of the instructions of an init or a reconfiguration go to the coprocessor.
inline void configure_unit(const CallContext& context, const timing::Param& cost) {
    const auto instructions = static_cast<uint32_t>(cost.cycles.count / 3);
    spend(context, cost);
    prepare_unit(context, timing::kTensixInstruction.cycles * instructions, instructions);
}

}  // namespace tensim::calls
