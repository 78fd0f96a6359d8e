#include "sim/machine/compute/dest_calls.hpp"

#include <fmt/format.h>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/costs.hpp"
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

// The fast ways to tilize and untilize pass four tiles at a time on the card, and one here.
bool passes_whole_section(const CallContext& context) {
    return context.call.id != "fast_tilize_block"_call && context.call.id != "fast_untilize_block"_call;
}

template <bool kClears>
void release(CallContext& context) {
    tensix::Pipeline& pipeline = engine_of(context).pipeline;
    if (passes_whole_section(context)) {
        pipeline.drain_packer(spend(context, timing::kSwapHalves));
    }
    const tensix::ClearDest clear = pipeline.release(context.processor.hart.time);
    if (kClears) {
        execute(context, clear, pipeline.packer_idle(), std::nullopt, 0);
    }
    context.emit_edge(Side::Release, Channel::DestFreed);
    context.chip.wake(context.processor.id.core, Wait::Kind::DestFree);
}

void acquire_and_clear(CallContext& context) {
    if (dest_is_free(context)) {
        acquire_dest(context);
        const tensix::Engine& engine = engine_of(context);
        execute(context, tensix::ClearDest{engine.pipeline.math_slot(0), dest_capacity(engine.config)},
                std::max(context.processor.hart.time, engine.pipeline.math_idle()), std::nullopt, 0);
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
    engine_of(context).pipeline.commit(context.processor.hart.time);
    if (passes_whole_section(context)) {
        spend(context, timing::kSwapHalves);
    }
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
        {"tile_regs_acquire", &timing::kHandshake, {.math = acquire_dest}, always},
        {"tile_regs_commit", &timing::kHandshake, {.math = commit_dest}},
        {"tile_regs_wait", &timing::kHandshake, {.pack = wait_for_dest}, always},
        {"tile_regs_release", &timing::kHandshake, {.pack = release_dest}},
        {"acquire_dst", &timing::kHandshake, {.math = acquire_dest, .pack = wait_for_dest}, always},
        {"release_dst", &timing::kHandshake, {.math = commit_dest, .pack = release_dest}},
        {"tile_regs_acquire_math_clear", &timing::kHandshake, {.math = acquire_and_clear}},
        {"tile_regs_release_math_clear", &timing::kHandshake, {.pack = release<false>}},
        {"llk_math_reconfig_remap", &timing::kConfigureCall, {.math = remap}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
