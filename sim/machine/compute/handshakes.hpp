// How the three compute threads keep in step. Their handshakes carry cycles, so together they can run ahead of the
// clock through all the tiles that they have been given, while the host's cache holds their state.
#pragma once

#include "sim/machine/cb_calls.hpp"

namespace tensim::calls {

// Each returns false if it has blocked the caller.
inline bool sources_are_free(const CallContext& context) {
    const tensix::Pipeline& pipeline = context.core().engine->pipeline;
    return context.awaits(Wait::Kind::SourcesFree, !pipeline.sources_full(), context.core().engine->handed.sources);
}

inline bool sources_are_full(const CallContext& context) {
    const tensix::Pipeline& pipeline = context.core().engine->pipeline;
    return context.awaits(Wait::Kind::SourcesFull, pipeline.sources_full(), context.core().engine->handed.sources);
}

// `kind` is the wait that this ends.
inline void hand_over_sources(const CallContext& context, Wait::Kind kind) {
    context.core().engine->handed.sources = context.origin.cycle;
    context.hand_over(kind);
}

// For a tile call whose arguments at these places are CBs. One that lacks its pages keeps to the clock, so that it
// finds what it would find on a card.
template <size_t... kCbs>
bool on_held_pages(const Core& core, const Processor& processor) {
    const auto& x = processor.hart.x;
    return within_engine(core, processor) &&
           (processor.id.risc != Risc::Unpack || (has_pages(core, processor, x[riscv::kA0 + kCbs]) && ...)) &&
           (processor.id.risc != Risc::Pack || (has_space(core, processor, x[riscv::kA0 + kCbs]) && ...));
}

}  // namespace tensim::calls
