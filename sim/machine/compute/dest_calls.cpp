// The handshake by which math and pack pass DEST between them.
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/operands.hpp"

namespace tensim::calls {
namespace {

using Side = OrderingEdge::Side;
using Channel = OrderingEdge::Channel;

void acquire_dest(CallContext& context) {
    tensix::Pipeline& pipeline = engine_of(context).pipeline;
    if (!pipeline.can_acquire()) {
        context.block({Wait::Kind::DestFree});
        return;
    }
    pipeline.acquire();
    context.emit_edge(Side::Acquire, Channel::DestFreed);
}

void commit_dest(CallContext& context) {
    engine_of(context).pipeline.commit(context.chip.now);
    context.emit_edge(Side::Release, Channel::DestFilled);
    context.chip.wake(context.processor.id.core, Wait::Kind::DestCommitted);
}

void wait_for_dest(CallContext& context) {
    tensix::Pipeline& pipeline = engine_of(context).pipeline;
    if (!pipeline.can_wait()) {
        context.block({Wait::Kind::DestCommitted});
        return;
    }
    pipeline.wait();
    context.emit_edge(Side::Acquire, Channel::DestFilled);
}

void release_dest(CallContext& context) {
    execute(context, engine_of(context).pipeline.release(context.chip.now), context.chip.now, std::nullopt, 0);
    context.emit_edge(Side::Release, Channel::DestFreed);
    context.chip.wake(context.processor.id.core, Wait::Kind::DestFree);
}

}  // namespace

std::span<const ApiCall> dest_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"tile_regs_acquire", &timing::kHandshake, {.math = acquire_dest}},
        {"tile_regs_commit", &timing::kHandshake, {.math = commit_dest}},
        {"tile_regs_wait", &timing::kHandshake, {.pack = wait_for_dest}},
        {"tile_regs_release", &timing::kHandshake, {.pack = release_dest}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
