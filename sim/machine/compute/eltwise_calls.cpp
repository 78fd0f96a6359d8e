// Add, subtract and multiply on the FPU.
#include <algorithm>

#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/inits.hpp"
#include "sim/machine/compute/sources.hpp"

namespace tensim::calls {
namespace {

using abi::Call;
using tensix::BinaryOp;
using tensix::Engine;
using tensix::Source;

BinaryOp binary_op_of(Call call) {
    if (call == "add_tiles"_call) {
        return BinaryOp::Add;
    }
    return call == "sub_tiles"_call ? BinaryOp::Subtract : BinaryOp::Multiply;
}

void init_fpu_binary(CallContext& context) {
    tensix::MathState& math = engine_of(context).math;
    math.keep_denormals = false;
    math.fpu.accumulate = context.argument(2) != 0;
    programs(context, {context.call.name.substr(0, 3)});
}

void unpack_a_and_b(CallContext& context) {
    unpack(context, {unpack_step(context, Source::A, context.argument(0), context.argument(2)),
                     unpack_step(context, Source::B, context.argument(1), context.argument(3))});
}

void fpu_binary(CallContext& context) {
    const Engine& engine = started_math(context);
    numerics::FpuMode mode{binary_op_of(context.call.id), engine.width(), engine.math.fpu.accumulate};
    const std::string_view op = context.call.name.substr(0, 3);
    relies_on(context, {op}, std::string(op) + "_init");
    if (mode.op == BinaryOp::Multiply) {
        mode.accumulate = true;  // The phases add up in DEST, so the first cannot tell old contents apart.
        mode.phases = std::max(static_cast<unsigned>(engine.config.math_fidelity), 1U);
    }
    const uint32_t slot = context.argument(4);
    math_from_sources(context, tensix::FpuBinary{mode, engine.pipeline.math_slot(slot)}, slot);
}

}  // namespace

std::span<const ApiCall> eltwise_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"add_init", &timing::kConfigureCall, {.unpack = init_unit, .math = init_fpu_binary}, always},
        {"sub_init", &timing::kConfigureCall, {.unpack = init_unit, .math = init_fpu_binary}, always},
        {"mul_init", &timing::kConfigureCall, {.unpack = init_unit, .math = init_fpu_binary}, always},
        {"add_tiles", &timing::kTileCall, {.unpack = unpack_a_and_b, .math = fpu_binary}},
        {"sub_tiles", &timing::kTileCall, {.unpack = unpack_a_and_b, .math = fpu_binary}},
        {"mul_tiles", &timing::kTileCall, {.unpack = unpack_a_and_b, .math = fpu_binary}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
