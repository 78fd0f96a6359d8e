// The calls below the compute API. Each is one thread's share of an API call, and its stub passes that call's
// arguments.
#include <fmt/format.h>

#include "sim/arch/timing/compute.hpp"
#include "sim/arch/timing/movement.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/copying.hpp"
#include "sim/machine/compute/fpu_operands.hpp"
#include "sim/machine/compute/packing.hpp"

namespace tensim::calls {
namespace {

void do_share(CallContext& context, abi::Call call) { find_call(call)->shares.of(context.processor.id.risc)(context); }

template <abi::Call kCall>
void share_of(CallContext& context) {
    do_share(context, kCall);
}

// The two threads' halves of an operation are made apart here. If they differ, the card hangs or computes with stale
// values. Each gives its purpose: the API call, and those of its modes that both must agree in.
constexpr uint32_t purpose(abi::Call call, uint32_t modes = 0) {
    return static_cast<uint32_t>(call) | modes << abi::kCallBits;
}

void unpack_for(CallContext& context, abi::Call call, uint32_t meant_for) {
    do_share(context, call);
    if (context.processor.state != Processor::State::Blocked) {
        engine_of(context).unpack.loaded.purpose = meant_for;
    }
}

void compute_from(CallContext& context, abi::Call call, uint32_t meant_for) {
    const tensix::Engine& engine = engine_of(context);
    const uint32_t loaded = engine.unpack.loaded.purpose;
    if (engine.pipeline.sources_full() && loaded != 0 && loaded != meant_for) {
        refuse(context, "on sources that the unpack thread has filled for another operation");
    }
    do_share(context, call);
}

// A form has the broadcast in its second byte, and the source that comes from DEST in its third.
constexpr uint32_t elementwise_purpose(uint32_t form) {
    return purpose("add_tiles"_call, byte_of(form, 1) % 4U | byte_of(form, 2) % 4U << 2);
}

// Only a sum of rows swaps its operands, and only rows are turned.
constexpr uint32_t reduce_purpose(uint32_t form) {
    return purpose("reduce_tile"_call, byte_of(form, 1) % 4U << 1 | (byte_of(form, 0) == 2 ? 1U : 0U));
}

uint32_t matmul_purpose(const CallContext& context) {
    return purpose("matmul_block"_call, context.argument(2) % 16 | context.argument(3) % 16 << 4);
}

// A call on one operand has its CB first and its form sixth. The form's last byte lets 32-bit values go straight to
// DEST.
struct Single {
    explicit Single(const CallContext& context)
        : cb(context.argument(0)), form(context.argument(5)), spread(byte_of(form, 1) % 4U) {}

    void check_route(const CallContext& context) const {
        if (byte_of(form, 3) == 0 && unpacks_to_dest(context, cb)) {
            refuse(context, fmt::format("without unpack_to_dest, on the 32-bit values of CB {}", cb));
        }
        if (byte_of(form, 3) != 0 && spread != 0 && !unpacks_to_dest(context, cb)) {
            refuse(context, fmt::format("with a broadcast and unpack_to_dest, on CB {}, which cannot go there", cb));
        }
    }

    // In the unpacker's form, the first byte says that the other source comes from DEST.
    [[nodiscard]] bool reuses_dest(const CallContext& context) const {
        const bool reuses = byte_of(form, 2) != 0;
        if (reuses != (byte_of(form, 0) != 0) || (reuses && (spread != 0 || byte_of(form, 3) != 0))) {
            refuse(context, "with this combination of broadcast, acc_to_dest, binary_reuse_dest and unpack_to_dest");
        }
        return reuses;
    }

    // In math's form, it says that the values come from SrcB, as those of a broadcast do.
    void check_source(const CallContext& context) const {
        if ((byte_of(form, 0) != 0) != (spread != 0) && !unpacks_to_dest(context, cb)) {
            refuse(context, "other than A2D without a broadcast, or B2D with one");
        }
    }

    uint32_t cb;
    uint32_t form;
    uint32_t spread;
};

// The fifth argument says whether there is a transpose.
void init_single_unpacker(CallContext& context) {
    const Single single(context);
    const bool reuses = single.reuses_dest(context);
    if ((reuses || single.spread != 0) && context.argument(4) != 0) {
        refuse(context, "with a transpose, and a broadcast or binary_reuse_dest");
    }
    if (reuses) {
        do_share(context, "add_reuse_dest_init"_call);
        return;
    }
    single.check_route(context);
    do_share(context, single.spread != 0 ? "unary_bcast_init"_call : "copy_init"_call);
}

void unpack_single(CallContext& context) {
    const Single single(context);
    if (single.reuses_dest(context)) {
        unpack_for(context, "add_reuse_dest_tiles"_call, elementwise_purpose(single.form));
        return;
    }
    single.check_route(context);
    const bool transposing = single.spread == 0 && engine_of(context).unpack.copy.family == kTranspose;
    unpack_for(context, transposing ? "transpose_tile"_call : "unary_bcast"_call,
               purpose("copy_tile"_call, single.spread));
}

// Unlike `copy_init`, it leaves the flushing of denormals as it is.
void init_single_math(CallContext& context) {
    Single(context).check_source(context);
    do_share(context, "unary_bcast_init"_call);
}

void move_single(CallContext& context) {
    const Single single(context);
    single.check_source(context);
    single.check_route(context);
    compute_from(context, "unary_bcast"_call, purpose("copy_tile"_call, single.spread));
}

void unpack_pair(CallContext& context) {
    unpack_for(context, "add_tiles"_call, elementwise_purpose(context.argument(5)));
}

void compute_pair(CallContext& context) {
    if (grid_of(context, context.argument(0)) != engine_of(context).math.fpu.faces) {
        refuse(context, "on tiles of another shape than its init's");
    }
    compute_from(context, "add_tiles"_call, elementwise_purpose(context.argument(5)));
}

void unpack_product(CallContext& context) { unpack_for(context, "matmul_block"_call, matmul_purpose(context)); }
void multiply(CallContext& context) { compute_from(context, "matmul_block"_call, matmul_purpose(context)); }

void unpack_reduction(CallContext& context) {
    unpack_for(context, "reduce_tile"_call, reduce_purpose(context.argument(5)));
}
void reduce(CallContext& context) {
    compute_from(context, "reduce_tile_math"_call, reduce_purpose(context.argument(2)));
}

void hand_over(CallContext& context) { unpack_for(context, "transpose_dest"_call, purpose("transpose_dest"_call)); }
void transpose(CallContext& context) { compute_from(context, "transpose_dest"_call, purpose("transpose_dest"_call)); }

// After the four CBs come whether the shape changes too, and whether the sign of 8-bit integers is left as it is.
void change_unpackers(CallContext& context) {
    if (context.argument(5) != 0 && (format_of(context, context.argument(1)) == DataFormat::UInt8 ||
                                     format_of(context, context.argument(3)) == DataFormat::UInt8)) {
        refuse(context, "to uint8 with skip_int8");
    }
    do_share(context, context.argument(4) != 0 ? "reconfig_full_operand"_call : "reconfig_data_format"_call);
}

void change_math(CallContext& context) {
    do_share(context, context.argument(4) != 0 ? "reconfig_data_format_skip_int8"_call : "reconfig_data_format"_call);
}

// It sets formats, strides and modes, and leaves the packer's program alone.
void configure_packer_alone(CallContext& context) {
    const uint32_t cb = context.argument(0);
    reconfigure_packer(context, cb);
    tensix::PackState& state = engine_of(context).pack;
    const tensix::PackState before = state;
    configure_packer(context, cb, shape_of(context, cb));
    state.shape = before.shape;
    state.band = before.band;
    state.tiles = before.tiles;
    state.rows = before.rows;
}

void restart_packer(CallContext& context) { engine_of(context).pipeline.restart_pack(); }

// Arguments: the CB, the tiles that each call packs, and whether the address modes and the strides stay as they are.
void init_packer(CallContext& context) {
    const uint32_t tiles = context.argument(1);
    if (tiles == 0 || tiles > p150::kDestTiles) {
        refuse(context, fmt::format("for {} tiles", tiles));
    }
    tensix::PackState& state = engine_of(context).pack;
    const tensix::DestStrides strides = state.strides;
    if (context.argument(2) != 0 || (context.argument(3) != 0 && state.own_strides)) {
        relies_on(context, kWholeTiles, "pack_init");
    }
    program_packer(context, context.argument(0), kWholeTiles);
    state.tiles = tiles;
    state.strides = context.argument(3) != 0 ? strides : state.strides;
}

}  // namespace

std::span<const ApiCall> llk_rows() {
    constexpr const timing::Param* kInit = &timing::kConfigureCall;
    constexpr const timing::Param* kTile = &timing::kTileCall;
    constexpr const timing::Param* kShort = &timing::kHandshake;
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"llk_wait_tiles", &timing::kCbCall, {.unpack = share_of<"cb_wait_front"_call>}},
        {"llk_pop_tiles", &timing::kCbCall, {.unpack = share_of<"cb_pop_front"_call>}},
        {"llk_unpack_hw_configure", kInit, {.unpack = share_of<"compute_kernel_hw_startup"_call>}, always},
        {"llk_unpack_reconfig_data_format", kInit, {.unpack = change_unpackers}, always},
        {"llk_unpack_reconfig_data_format_srca", kTile, {.unpack = change_unpackers}, always},
        {"llk_unpack_reconfig_data_format_srcb", kTile, {.unpack = change_unpackers}, always},
        {"llk_unpack_A_init", kInit, {.unpack = init_single_unpacker}, always},
        {"llk_unpack_A", kTile, {.unpack = unpack_single}},
        {"llk_unpack_A_block", kTile, {.unpack = unpack_single}},
        {"llk_unpack_AB_init", kInit, {.unpack = share_of<"add_init"_call>}, always},
        {"llk_unpack_AB", kTile, {.unpack = unpack_pair}},
        {"llk_unpack_AB_matmul_init", kInit, {.unpack = share_of<"matmul_block_init"_call>}, always},
        {"llk_unpack_AB_matmul", &timing::kBlockStep, {.unpack = unpack_product}},
        {"llk_unpack_AB_reduce_init", kInit, {.unpack = share_of<"reduce_init"_call>}, always},
        {"llk_unpack_AB_reduce", kTile, {.unpack = unpack_reduction}},
        {"llk_unpack_set_srcb_dummy_valid", kTile, {.unpack = hand_over}},

        {"llk_math_wait_for_dest_available", kShort, {.math = share_of<"tile_regs_acquire"_call>}},
        {"llk_math_dest_section_done", kShort, {.math = share_of<"tile_regs_commit"_call>}},
        {"llk_math_reconfig_data_format", kInit, {.math = change_math}, always},
        {"llk_math_reconfig_data_format_srca", kTile, {.math = change_math}, always},
        {"llk_math_reconfig_data_format_srcb", kTile, {.math = change_math}, always},
        {"llk_math_eltwise_unary_datacopy_init", kInit, {.math = init_single_math}, always},
        {"llk_math_eltwise_unary_datacopy", kTile, {.math = move_single}},
        {"llk_math_eltwise_unary_datacopy_block", kTile, {.math = move_single}},
        {"llk_math_eltwise_binary_init", kInit, {.math = share_of<"add_init"_call>}, always},
        {"llk_math_eltwise_binary", kTile, {.math = compute_pair}},
        {"llk_math_matmul_init", kInit, {.math = share_of<"matmul_block_init"_call>}, always},
        {"llk_math_matmul", &timing::kBlockStep, {.math = multiply}},
        {"llk_math_reduce_init", kInit, {.math = share_of<"reduce_init"_call>}, always},
        {"llk_math_reduce", kTile, {.math = reduce}},
        {"llk_math_reduce_uninit", &timing::kFreeCall, {.math = init_unit}, always},
        {"llk_math_transpose_dest_init", kInit, {.math = share_of<"transpose_dest_init"_call>}, always},
        {"llk_math_transpose_dest", kTile, {.math = transpose}},

        {"llk_wait_for_free_tiles", &timing::kCbCall, {.pack = share_of<"cb_reserve_back"_call>}},
        {"llk_push_tiles", &timing::kCbCall, {.pack = share_of<"cb_push_back"_call>}},
        {"llk_packer_wait_for_math_done", kShort, {.pack = share_of<"tile_regs_wait"_call>}},
        {"llk_pack_dest_section_done", kShort, {.pack = share_of<"tile_regs_release"_call>}},
        {"llk_pack_hw_configure", kInit, {.pack = configure_packer_alone}, always},
        {"llk_pack_dest_init", kShort, {.pack = restart_packer}},
        {"llk_pack_reconfig_data_format", kInit, {.pack = share_of<"pack_reconfig_data_format"_call>}, always},
        {"llk_pack_reconfig_l1_acc", kShort, {.pack = share_of<"pack_reconfig_l1_acc"_call>}, always},
        {"llk_pack_relu_config", kShort, {.pack = share_of<"pack_relu_config"_call>}, always},
        {"llk_pack_reduce_mask_config", kInit, {.pack = share_of<"reduce_init"_call>}, always},
        {"llk_pack_reduce_mask_clear", kInit, {.pack = share_of<"reduce_uninit"_call>}, always},
        {"llk_pack_init", kInit, {.pack = init_packer}, always},
        {"llk_pack", kTile, {.pack = share_of<"pack_tile"_call>}},
        {"llk_matmul_pack", kTile, {.pack = share_of<"pack_tile"_call>}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
