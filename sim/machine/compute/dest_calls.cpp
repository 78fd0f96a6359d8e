#include "sim/machine/compute/dest_calls.hpp"

#include <fmt/format.h>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/operands.hpp"

namespace tensim::calls {
namespace {

using Side = OrderingEdge::Side;
using Channel = OrderingEdge::Channel;

bool holds_or_blocks(const CallContext& context, bool condition, Wait::Kind wait) {
    if (!condition) {
        context.block({wait});
    }
    return condition;
}

template <bool kClears>
void release(CallContext& context) {
    const tensix::ClearDest clear = engine_of(context).pipeline.release(context.chip.now);
    if (kClears) {
        execute(context, clear, context.chip.now, std::nullopt, 0);
    }
    context.emit_edge(Side::Release, Channel::DestFreed);
    context.chip.wake(context.processor.id.core, Wait::Kind::DestFree);
}

void acquire_and_clear(CallContext& context) {
    if (dest_is_free(context)) {
        acquire_dest(context);
        const tensix::Engine& engine = engine_of(context);
        execute(context, tensix::ClearDest{engine.pipeline.math_slot(0), dest_capacity(engine.config)},
                context.chip.now, std::nullopt, 0);
    }
}

void remap(CallContext& context) { remap_dest(context, context.argument(0) != 0); }

}  // namespace

bool dest_is_free(const CallContext& context) {
    return holds_or_blocks(context, engine_of(context).pipeline.can_acquire(), Wait::Kind::DestFree);
}

bool dest_is_committed(const CallContext& context) {
    return holds_or_blocks(context, engine_of(context).pipeline.can_wait(), Wait::Kind::DestCommitted);
}

bool dest_is_drained(const CallContext& context) {
    return holds_or_blocks(context, !engine_of(context).pipeline.can_wait(), Wait::Kind::DestFree);
}

bool remap_dest(const CallContext& context, bool remapped) {
    const bool drained = dest_is_drained(context);
    if (drained) {
        engine_of(context).math.remapped = remapped;
    }
    return drained;
}

void check_remapped(const CallContext& context, std::string_view init) {
    if (!engine_of(context).math.remapped) {
        throw KernelFault(kind::kWrongInit, fmt::format("{} runs before any init has remapped DEST", context.call.name),
                          fmt::format("skip the remap only after an init that does it, such as `{}`", init));
    }
}

void acquire_dest(CallContext& context) {
    if (dest_is_free(context)) {
        engine_of(context).pipeline.acquire();
        context.emit_edge(Side::Acquire, Channel::DestFreed);
    }
}

void commit_dest(CallContext& context) {
    engine_of(context).pipeline.commit(context.chip.now);
    context.emit_edge(Side::Release, Channel::DestFilled);
    context.chip.wake(context.processor.id.core, Wait::Kind::DestCommitted);
}

void wait_for_dest(CallContext& context) {
    if (dest_is_committed(context)) {
        engine_of(context).pipeline.wait();
        context.emit_edge(Side::Acquire, Channel::DestFilled);
    }
}

void release_dest(CallContext& context) { release<true>(context); }

std::span<const ApiCall> dest_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"tile_regs_acquire", &timing::kHandshake, {.math = acquire_dest}},
        {"tile_regs_commit", &timing::kHandshake, {.math = commit_dest}},
        {"tile_regs_wait", &timing::kHandshake, {.pack = wait_for_dest}},
        {"tile_regs_release", &timing::kHandshake, {.pack = release_dest}},
        {"acquire_dst", &timing::kHandshake, {.math = acquire_dest, .pack = wait_for_dest}},
        {"release_dst", &timing::kHandshake, {.math = commit_dest, .pack = release_dest}},
        {"tile_regs_acquire_math_clear", &timing::kHandshake, {.math = acquire_and_clear}},
        {"tile_regs_release_math_clear", &timing::kHandshake, {.pack = release<false>}},
        {"llk_math_reconfig_remap", &timing::kConfigureCall, {.math = remap}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
