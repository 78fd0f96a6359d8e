#include "sim/machine/compute/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tensim::calls {

using tensix::Engine;
using tensix::Source;
using tensix::TileOp;

UnpackStep unpack_step(const CallContext& context, Source source, uint32_t cb, uint32_t tile) {
    const Engine& engine = engine_of(context);
    const CbOperand operand = operand_of(context, cb, engine.unpack.formats[static_cast<size_t>(source)]);
    const bool direct =
        operand.format.format == DataFormat::Float32 && (engine.config.unpack_to_dest_fp32 >> cb & 1) != 0;
    const abi::CbInterface fifo = fifo_of(context, cb);
    const uint32_t position = fifo.fifo_rd_ptr + tile * fifo.fifo_page_size;
    return {{source, tile_address(context, Access::Read, position, operand),
             direct ? DataFormat::UInt32 : operand.configured.format, engine.width()},
            operand};
}

void unpack(const CallContext& context, std::initializer_list<UnpackStep> steps) {
    tensix::Pipeline& pipeline = engine_of(context).pipeline;
    if (pipeline.sources_full()) {
        context.block({Wait::Kind::SourcesFree});
        return;
    }
    Cycles duration;
    for (const UnpackStep& step : steps) {
        duration = std::max(duration, tensix::duration_of(step.op));
    }
    const Cycles start = pipeline.unpack(context.chip.now, duration);
    for (const UnpackStep& step : steps) {
        execute(context, step.op, start, step.operand, 0);
    }
    context.chip.wake(context.processor.id.core, Wait::Kind::SourcesFull);
}

void math_from_sources(const CallContext& context, const TileOp& op, uint32_t slot) {
    tensix::Pipeline& pipeline = engine_of(context).pipeline;
    if (!pipeline.sources_full()) {
        context.block({Wait::Kind::SourcesFull});
        return;
    }
    execute(context, op, pipeline.math_from_sources(context.chip.now, tensix::duration_of(op)), std::nullopt, slot);
    context.chip.wake(context.processor.id.core, Wait::Kind::SourcesFree);
}

}  // namespace tensim::calls
