#include "sim/machine/compute/fpu_operands.hpp"

#include <fmt/format.h>

namespace tensim::calls {

using tensix::Engine;
using tensix::TileOp;

tensix::FaceGrid grid_of(const CallContext& context, uint32_t cb) { return tensix::FaceGrid(shape_of(context, cb)); }

void program_math(const CallContext& context, Operation operation, const tensix::FpuSetup& setup,
                  std::optional<tensix::Mode3> mode3) {
    tensix::MathState& math = engine_of(context).math;
    restore_zero_flag(math);
    math.fpu = setup;
    programs(context, operation, mode3);
}

void program_unpacker(const CallContext& context, Operation operation, const tensix::FpuSetup& setup) {
    engine_of(context).unpack.fpu = setup;
    programs(context, operation);
}

bool sources_hold_integers(const CallContext& context) {
    const Engine& engine = engine_of(context);
    const auto [a, b] = engine.unpack.loaded.formats;
    const auto is_float = [](DataFormat format) {
        return format == DataFormat::Bfloat16 || format == DataFormat::Float32 || facts_of(format).block_float;
    };
    const bool integers = a == DataFormat::UInt8 && b == DataFormat::UInt8;
    if (!integers && (!is_float(a) || !is_float(b))) {
        refuse(context, fmt::format("with {} in SrcA and {} in SrcB", facts_of(a).name, facts_of(b).name));
    }
    if (integers != engine.math.integer) {
        throw KernelFault(kind::kFormatMismatch,
                          fmt::format("{} uses {}, while math is set up for {}", context.call.name, facts_of(a).name,
                                      integers ? "floats" : "integers"),
                          "call `reconfig_data_format` with both CBs first");
    }
    return integers;
}

uint32_t bits_kept_in(const Engine& engine, tensix::Source source) {
    const bool wide = engine.unpack.loaded.formats[static_cast<size_t>(source)] == DataFormat::Float32;
    return wide && engine.width() == tensix::DestWidth::Bits32 ? numerics::kTf32Mask : numerics::kBf16Mask;
}

tensix::MoveToSource move_to_source(const CallContext& context, uint32_t slot, tensix::Source source) {
    if (sources_hold_integers(context)) {
        refuse(context, "on integers");
    }
    const Engine& engine = engine_of(context);
    return {engine.pipeline.math_slot(slot), source, bits_kept_in(engine, source) == numerics::kTf32Mask};
}

void continue_fpu(const CallContext& context, const TileOp& op, uint32_t slot) {
    const Cycles start = engine_of(context).pipeline.math_in_dest(context.processor.hart.time, tensix::duration_of(op));
    wait_for_queue(context);
    execute(context, op, start, std::nullopt, slot);
}

}  // namespace tensim::calls
