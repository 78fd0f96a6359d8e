// Bringing a tile from DEST into a CB.
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/operands.hpp"

namespace tensim::calls {
namespace {

using tensix::Engine;

void pack_tile(CallContext& context) {
    Engine& engine = engine_of(context);
    const uint32_t slot = context.argument(0);
    const uint32_t cb = context.argument(1);
    const bool in_order = context.argument(3) == 0;
    const CbOperand operand = operand_of(context, cb, engine.pack.format);
    abi::CbInterface fifo = fifo_of(context, cb);
    const uint32_t position =
        fifo.fifo_wr_ptr + (in_order ? fifo.fifo_wr_tile_ptr : context.argument(2) * fifo.fifo_page_size);
    const tensix::Pack op{engine.pipeline.pack_slot(slot), tile_address(context, Access::Write, position, operand),
                          operand.configured.format, engine.width()};
    if (in_order) {
        fifo.fifo_wr_tile_ptr += fifo.fifo_page_size;
        context.processor.store_local(context.processor.cb_interface_address(cb), fifo);
    }
    execute(context, op, engine.pipeline.pack(context.chip.now, tensix::duration_of(op)), operand, slot);
    context.chip.l1_changed(context.processor.id.core, op.address, tile_bytes(operand.configured));
}

}  // namespace

std::span<const ApiCall> pack_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"pack_tile", &timing::kTileCall, {.pack = pack_tile}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
