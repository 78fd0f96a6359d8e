// The gates of a mixture of experts. The FPU puts the scores in slot 0 and adds their biases into slot 2, and the
// vector unit chooses. The first two arguments of a gate and of its init are the CBs of the scores and of the biases.
#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/eltwise_calls.hpp"
#include "sim/machine/compute/sfpu_calls.hpp"
#include "sim/sfpu/library/experts.hpp"

namespace tensim::calls {
namespace {

using sfpu::experts::kKeys;
using sfpu::experts::kScores;
using tensix::Arrangement;
using tensix::Source;

constexpr uint32_t kAddition = 2;  // As a form.
constexpr Operation kBiasing{"moe_gate"};
constexpr Operation kTransposing{"transposed_moe_gate"};

// The third argument of `generalized_moe_gate`, which makes two calls.
enum class Stage : uint8_t { Bias, BiasScoresInDest, Choose };

void init_math(CallContext& context) {
    engine_of(context).math.fpu = {.faces = grid_of(context, context.argument(0))};
    programs(context, kBiasing);
}

void unpack_both(const CallContext& context, Arrangement of_scores) {
    UnpackStep scores = unpack_step(context, Source::A, context.argument(0), 0);
    scores.op.arrangement = of_scores;
    unpack(context, {scores, unpack_step(context, Source::B, context.argument(1), 0)});
}

// After a copy's init the adder takes a denormal in SrcB at nearly its value, which shows beside a tiny score.
bool denormal_bias_counts(const tensix::Engine& engine) {
    constexpr int kLeastUnaffected = 12;
    const tensix::Registers* values = engine.math.keep_denormals ? values_of(engine) : nullptr;
    for (size_t lane = 0; values != nullptr && lane < numerics::kTileValues; ++lane) {
        const uint32_t bias = values->src_b().lanes.at(lane);
        const int exponent = numerics::exponent_of(values->src_a().lanes.at(lane));
        if (bias != 0 && numerics::exponent_of(bias) == 0 && exponent > 0 && exponent < kLeastUnaffected) {
            return true;
        }
    }
    return false;
}

tensix::FpuBinary addition(const CallContext& context) {
    if (sources_hold_integers(context) || engine_of(context).config.fp32_dest_acc_en) {
        refuse(context, "on integers, or with fp32_dest_acc_en");
    }
    return elementwise_op(context, Elementwise(kAddition), engine_of(context).math.fpu, kKeys);
}

void add_biases(const CallContext& context, std::string_view init) {
    const tensix::Engine& engine = started_math(context);
    relies_on(context, kBiasing, init);
    if (denormal_bias_counts(engine)) {
        refuse(context, "with a denormal bias on a tiny score, after a copy's init");
    }
    tensix::Move copy{engine.pipeline.math_slot(kScores), engine.width(), engine.math.keep_denormals};
    copy.faces = tensix::faces_of(shape_of(context, context.argument(0))).count;
    math_from_sources(context, {copy, addition(context)}, kKeys);
}

void init_generic_unpacker(CallContext& context) { program_unpacker(context, kBiasing); }

void init_generic_math(CallContext& context) {
    init_math(context);
    run_routine(context);
}

void unpack_generic(CallContext& context) {
    relies_on(context, kBiasing, "generic_moe_gate_init");
    unpack_both(context, Arrangement::Same);
}

void compute_generic(CallContext& context) {
    if (sources_are_full(context)) {
        add_biases(context, "generic_moe_gate_init");
        run_routine(context);
    }
}

// The third argument is whether faces change places too.
void init_generalized_unpacker(CallContext& context) {
    const bool four_faces = tensix::faces_of(shape_of(context, context.argument(0))).count == 4;
    program_unpacker(context, kTransposing, {.transpose = four_faces && context.argument(2) != 0});
}

Stage stage_of(const CallContext& context) { return static_cast<Stage>(context.argument(2) % 3); }

void unpack_generalized(CallContext& context) {
    if (stage_of(context) == Stage::Bias) {
        relies_on(context, kTransposing, "generalized_moe_gate_init");
        unpack_both(context,
                    engine_of(context).unpack.fpu.transpose ? Arrangement::Transpose : Arrangement::WithinFaces);
    } else if (stage_of(context) == Stage::Choose) {
        unpack(context, {});
    } else {
        programs(context, {});
        unpack(context, {unpack_step(context, Source::B, context.argument(1), 0)});
    }
}

// Rows are turned in SrcB, which math holds until it has turned the output.
void run_in_sources(CallContext& context, bool frees) {
    if (!sources_are_full(context)) {
        return;
    }
    run_routine(context);
    programs(context, {});
    if (frees) {
        math_from_sources(context, std::initializer_list<tensix::TileOp>{}, kScores);
    }
}

void compute_generalized(CallContext& context) {
    constexpr uint32_t kLeavesRun = 2;
    if (!sources_are_full(context)) {
        return;
    }
    if (stage_of(context) == Stage::Bias) {
        add_biases(context, "generalized_moe_gate_init");
    } else if (stage_of(context) == Stage::Choose) {
        engine_of(context).math.keep_denormals = true;
        run_in_sources(context, context.argument(3) != kLeavesRun);
    } else {
        engine_of(context).math.fpu = {.faces = grid_of(context, context.argument(1))};
        math_from_sources(context, {move_to_source(context, kScores, Source::A), addition(context)}, kKeys);
    }
}

void output(CallContext& context) { run_in_sources(context, true); }

}  // namespace

std::span<const ApiCall> gate_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"generic_moe_gate_init", &timing::kConfigureCall, {.unpack = init_generic_unpacker, .math = init_generic_math}, nullptr, &sfpu::kGenericGateInit},
        {"generic_moe_gate", &timing::kTileCall, {.unpack = unpack_generic, .math = compute_generic}, nullptr, &sfpu::kGenericGate},
        {"generalized_moe_gate_init", &timing::kConfigureCall, {.unpack = init_generalized_unpacker, .math = init_math}, always},
        {"generalized_moe_gate", &timing::kTileCall, {.unpack = unpack_generalized, .math = compute_generalized}, nullptr, &sfpu::kGeneralizedGate},
        {"generalized_moe_gate_combine_finalize", &timing::kTileCall, {.math = output}, nullptr, &sfpu::kGateFinish},
        {"generalized_moe_gate_step2_only", &timing::kTileCall, {.math = output}, nullptr, &sfpu::kGateOutput},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
