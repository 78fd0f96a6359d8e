// The calls of the long top-k that share the math thread's programmed loop with the FPU's operations.
#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/copying.hpp"
#include "sim/machine/compute/inits.hpp"
#include "sim/machine/compute/sfpu_calls.hpp"
#include "sim/sfpu/library/top_k_xl.hpp"

namespace tensim::calls {
namespace {

using numerics::kTileValues;

constexpr std::string_view kCopyInit = "topk_xl_copy_tile_init";

Operation merging(bool fused) { return {"topk_xl", fused ? 1U : 0U}; }

void program_merging(CallContext& context) { programs(context, merging(context.argument(0) != 0)); }

void init(CallContext& context) {
    run_routine(context);
    program_merging(context);
}

// The arguments start with the length, the slot and whether indices are fused.
void merge(CallContext& context) {
    relies_on(context, merging(context.argument(2) != 0), "topk_xl_init");
    run_routine(context);
}

// A fused rebuild programs the loop itself. A long one that is not fused needs an address mode that a copy overwrites.
void rebuild(CallContext& context) {
    if (context.argument(2) != 0) {
        programs(context, merging(true));
    } else if (context.argument(0) >= kTileValues) {
        relies_on(context, merging(false), "topk_xl_init");
    }
    run_routine(context);
}

Operation copying(bool to_dest = false) { return {"topk_xl_copy", to_dest ? 1U : 0U}; }

void init_copy_unpacker(CallContext& context) {
    programs(context, copying(unpacks_to_dest(context, context.argument(0))));
}

void init_copy_math(CallContext& context) { programs(context, copying()); }

void init_copy_math_with_width(CallContext& context) {
    if ((context.argument(1) != 0) != engine_of(context).config.fp32_dest_acc_en) {
        refuse(context, "with an is_fp32_dest_acc_en other than the kernel's");
    }
    init_copy_math(context);
}

// The arguments are the CB, the tile, the slot and how many values to take.
void unpack_values(CallContext& context) {
    const uint32_t cb = context.argument(0);
    const uint32_t count = context.argument(3);
    if (count == 0) {
        unpack(context, {});
        return;
    }
    UnpackStep step = conversion_step(context, tensix::Source::A, cb, Route::ToDestIfWide);
    if (count > kTileValues || step.op.from.value_bits() < 16 || step.operand.format.format == DataFormat::UInt16) {
        refuse(context, "on more values than its tiles hold, or on a format other than bfloat16 and those of 32 bits");
    }
    check_uninits(context);
    step.op.from.layout = {.down = 1, .across = 1, .rows = (count + tensix::kRowLanes - 1) / tensix::kRowLanes};
    locate(context, Access::Read, front_address(context, cb, context.argument(1)), step.op.from);
    relies_on(context, copying(step.op.to_dest), kCopyInit);
    unpack(context, {step});
}

void move_values(CallContext& context) {
    const tensix::Engine& engine = started_math(context);
    if (!sources_are_full(context)) {
        return;
    }
    if (engine.width() != tensix::DestWidth::Bits32) {
        refuse(context, "without fp32_dest_acc_en");
    }
    const uint32_t cb = context.argument(0);
    const uint32_t slot = context.argument(2);
    const bool to_dest = unpacks_to_dest(context, cb);
    if (!to_dest || context.argument(3) != kTileValues) {
        relies_on(context, copying(), kCopyInit);
    }
    const tensix::Move move{engine.pipeline.math_slot(slot), engine.width(), engine.math.keep_denormals,
                            to_dest ? tensix::MoveKind::Whole : sum_kind(context, cb)};
    const tensix::VectorOp padding{program_of(context, engine), engine.pipeline.math_slot(0), engine.width()};
    math_from_sources(context, {move, padding}, slot);
}

}  // namespace

std::span<const ApiCall> top_k_xl_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"topk_xl_init", &timing::kTileCall, {.math = init}, nullptr, &sfpu::kLongSortInit},
        {"topk_xl_reinit_mop_after_copy", &timing::kTileCall, {.math = program_merging}, always},
        {"topk_xl_reinit_unfused_rebuild_after_copy", &timing::kTileCall, {.math = program_merging}, always},
        {"topk_xl_merge", &timing::kTileCall, {.math = merge}, nullptr, &sfpu::kLongMerge},
        {"topk_xl_rebuild", &timing::kTileCall, {.math = rebuild}, nullptr, &sfpu::kLongRebuild},
        {"topk_xl_copy_tile_init", &timing::kConfigureCall, {.unpack = init_copy_unpacker, .math = init_copy_math_with_width}, always},
        {"topk_xl_copy_tile_init_short", &timing::kConfigureCall, {.unpack = init_copy_unpacker, .math = init_copy_math}, always},
        {"topk_xl_copy_tile", &timing::kTileCall, {.unpack = unpack_values, .math = move_values}, nullptr, &sfpu::kLongCopyPadding},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
