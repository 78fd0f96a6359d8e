// Bringing tiles from DEST into a CB, and the packer's settings.
#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/handshakes.hpp"
#include "sim/machine/compute/inits.hpp"
#include "sim/machine/compute/packing.hpp"

namespace tensim::calls {
namespace {

constexpr Operation kContiguousTiles{"pack_block_contiguous"};
constexpr Operation kRowsOfDest{"pack_rows"};

void init_packer(CallContext& context) { program_packer(context, context.argument(0), kWholeTiles); }

// The arguments are the old CB or `kNoCb`, the new one, and whether the shape changes too.
void change_format(CallContext& context) {
    const uint32_t cb = context.argument(1);
    const std::optional<TileFormat> old_tile = unit_format(context, context.argument(0)).tile;
    const std::optional<TileFormat> new_tile = unit_format(context, cb).tile;
    if (context.argument(0) == abi::kNoCb || (old_tile && new_tile && old_tile->format != new_tile->format)) {
        reconfigure_packer(context, cb);
    }
    if (context.argument(2) != 0) {
        program_packer(context, cb, kWholeTiles);
    }
}

void set_accumulation(CallContext& context) {
    engine_of(context).pipeline.drain_packer(context.processor.hart.time);
    engine_of(context).pack.accumulate = (context.argument(0) & 1) != 0;
}

void set_relu(CallContext& context) {
    engine_of(context).pack.relu = {static_cast<numerics::ReluMode>(context.argument(0) & 3),
                                    static_cast<uint16_t>(context.argument(1))};
}

// The arguments are the slot, the CB, a tile of the CB, and whether that is used instead of the next in order.
[[gnu::flatten]] void pack_tile(CallContext& context) {
    const uint32_t cb = context.argument(1);
    operand_of(context, cb, engine_of(context).pack.format);  // A bad CB or a missing startup is the first fault.
    relies_on(context, kWholeTiles, "pack_init");
    address_packer(context);
    if (context.argument(3) != 0) {
        pack_slot_as_tile(context, context.argument(0), cb, back_address(context, cb, context.argument(2)));
    } else {
        pack_slot_as_tile(context, context.argument(0), cb, next_tile_address(context, cb));
        advance_tiles(context, cb, 1);
    }
}

// Any processor may look at a tensor, and would see the bytes early.
bool packs_unseen(const Core& core, const Processor& processor) {
    return on_held_pages<1>(core, processor) && !core.cbs[processor.hart.x[riscv::kA0 + 1]].placement.over_tensor;
}

void init_contiguous(CallContext& context) {
    const tensix::DestStrides strides = engine_of(context).pack.strides;
    program_packer(context, context.argument(0), kContiguousTiles);
    engine_of(context).pack.strides = strides;
}

// The arguments are the first slot, the CB, the number of tiles, and which of them this is.
void pack_contiguous(CallContext& context) {
    const uint32_t cb = context.argument(1);
    const uint32_t tile = context.argument(3);
    const PackStep step = tile_step(context, context.argument(0) + tile, cb);
    relies_on(context, kContiguousTiles, "pack_block_contiguous_init");
    if (step.op.to.exponent_bytes != 0 && tile != 0) {
        refuse(context, "of several tiles to a block float");
    }
    if (tile == 0) {
        address_packer(context);
    }
    pack(context, step, next_tile_address(context, cb) + tile * step.op.to.extent());
    if (tile + 1 == context.argument(2)) {
        advance_tiles(context, cb, tile + 1);
    }
}

void init_rows(CallContext& context) {
    const uint32_t rows = context.argument(0);
    if (rows == 0 || rows > numerics::kTileValues / tensix::kRowLanes) {
        refuse(context, "with no rows, or more than a tile has");
    }
    tensix::PackState& state = engine_of(context).pack;
    state.rows = rows;
    state.edge.period = 1;
    state.own_strides = false;
    programs(context, kRowsOfDest);
}

void pack_rows_of_slot(CallContext& context) {
    const tensix::Layout layout{.down = 1, .across = 1, .rows = engine_of(context).pack.rows};
    const PackStep step = run_step(context, context.argument(0), abi::kNoCb, layout);
    relies_on(context, kRowsOfDest, "pack_rows_to_addr_init");
    address_packer(context);
    pack(context, step, byte_address(context.argument(1)));
}

// It restores the address modes, and leaves the packer without a program for either kind of call.
void uninit_rows(CallContext& context) { programs(context, {}); }

}  // namespace

std::span<const ApiCall> pack_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"pack_init", &timing::kConfigureCall, {.pack = init_packer}, always},
        {"pack_reconfig_data_format", &timing::kTensixInstruction, {.pack = change_format}, always},
        {"pack_reconfig_l1_acc", &timing::kHandshake, {.pack = set_accumulation}, always},
        {"pack_relu_config", &timing::kHandshake, {.pack = set_relu}, always},
        {"pack_tile", &timing::kTileCall, {.pack = pack_tile}, packs_unseen},
        {"pack_block", &timing::kTileCall, {.pack = pack_tile}, packs_unseen},
        {"pack_block_contiguous_init", &timing::kConfigureCall, {.pack = init_contiguous}, always},
        {"pack_block_contiguous", &timing::kHandshake, {.pack = pack_contiguous}},
        {"pack_rows_to_addr_init", &timing::kConfigureCall, {.pack = init_rows}, always},
        {"pack_rows_to_addr", &timing::kTileCall, {.pack = pack_rows_of_slot}},
        {"pack_rows_to_addr_uninit", &timing::kTileCall, {.pack = uninit_rows}, always},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
