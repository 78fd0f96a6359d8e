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
    engine_of(context).handed.released[pipeline.pack_section()] = context.origin.cycle;
    const tensix::ClearDest clear = pipeline.release(context.processor.hart.time);
    if (kClears) {
        execute(context, clear, pipeline.packer_idle(), std::nullopt, 0);
    }
    context.emit_edge(Side::Release, Channel::DestFreed);
    context.hand_over(Wait::Kind::DestFree);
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
    const tensix::Engine& engine = engine_of(context);
    return context.awaits(Wait::Kind::DestFree, engine.pipeline.can_acquire(),
                          engine.handed.released[engine.pipeline.math_section()]);
}

bool dest_is_committed(const CallContext& context) {
    const tensix::Engine& engine = engine_of(context);
    return context.awaits(Wait::Kind::DestCommitted, engine.pipeline.can_wait(),
                          engine.handed.committed[engine.pipeline.pack_section()]);
}

bool dest_is_drained(const CallContext& context) {
    const tensix::Engine& engine = engine_of(context);
    return context.awaits(Wait::Kind::DestFree, !engine.pipeline.can_wait(), std::ranges::max(engine.handed.released));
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
    tensix::Engine& engine = engine_of(context);
    engine.handed.committed[engine.pipeline.math_section()] = context.origin.cycle;
    engine.pipeline.commit(context.processor.hart.time);
    if (passes_whole_section(context)) {
        spend(context, timing::kSwapHalves);
    }
    context.emit_edge(Side::Release, Channel::DestFilled);
    context.hand_over(Wait::Kind::DestCommitted);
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
        {"tile_regs_commit", &timing::kHandshake, {.math = commit_dest}, within_engine},
        {"tile_regs_wait", &timing::kHandshake, {.pack = wait_for_dest}, always},
        {"tile_regs_release", &timing::kHandshake, {.pack = release_dest}, within_engine},
        {"acquire_dst", &timing::kHandshake, {.math = acquire_dest, .pack = wait_for_dest}, always},
        {"release_dst", &timing::kHandshake, {.math = commit_dest, .pack = release_dest}, within_engine},
        {"tile_regs_acquire_math_clear", &timing::kHandshake, {.math = acquire_and_clear}},
        {"tile_regs_release_math_clear", &timing::kHandshake, {.pack = release<false>}},
        {"llk_math_reconfig_remap", &timing::kConfigureCall, {.math = remap}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
