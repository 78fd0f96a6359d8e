// The Hadamard transform of 8 x 16 values X as (H x X) x H, where H has 16 x 16 signs. Each product is one call.
// Every call starts with the CB of H, and whether the fidelity is high.
#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/fpu_operands.hpp"
#include "sim/machine/compute/packing.hpp"

namespace tensim::calls {
namespace {

using tensix::Source;

constexpr std::string_view kInit = "hadamard_h128_init_short";
constexpr TileShape kOneFace{p150::kFaceSide, p150::kFaceSide};
constexpr uint8_t kRows = 8;

// The init has noted where the second product finds H.
Operation unpacking(const CallContext& context) {
    if (context.argument(0) >= p150::kCbCount || shape_of(context, context.argument(0)) != kOneFace) {
        refuse(context, "without a CB of 16 x 16 signs");
    }
    return {"hadamard", fifo_of(context, context.argument(0)).fifo_rd_ptr};
}

Operation multiplying(const CallContext& context) { return {"hadamard", context.argument(1)}; }

void init_unpacker(CallContext& context) { programs(context, unpacking(context)); }
void init_math(CallContext& context) { programs(context, multiplying(context)); }

// The full init sets the packer's format, but leaves its program as it was.
void check_packer(CallContext& context) {
    relies_on(context, kWholeTiles, "pack_init");
    if (engine_of(context).pack.shape != shape_of(context, context.argument(2))) {
        refuse(context, "before the packer has been started for the shape of its output");
    }
}

// Further arguments: the CB of X, its tile, the tile of H for the first product, the slot, and which product this is.
void unpack_operands(CallContext& context) {
    relies_on(context, unpacking(context), kInit);
    if (context.argument(6) != 0) {
        unpack(context, {unpack_step(context, Source::A, context.argument(0), 0)});
        return;
    }
    UnpackStep values = unpack_step(context, Source::A, context.argument(2), context.argument(3));
    if (values.operand.format.shape != kOneFace) {
        refuse(context, "on other than 16 x 16 tiles");
    }
    values.op.from.layout.rows = kRows;
    unpack(context, {values, unpack_step(context, Source::B, context.argument(0), context.argument(4))});
}

// At high fidelity the second product runs phases 0 and 2. Phase 1 between them adds nothing if SrcA holds signs.
void multiply(CallContext& context) {
    const tensix::Engine& engine = started_math(context);
    relies_on(context, multiplying(context), kInit);
    if (!sources_are_full(context)) {
        return;
    }
    const uint32_t slot = context.argument(5);
    const bool high = context.argument(1) != 0;
    const tensix::MoveToSource first_result = move_to_source(context, slot, Source::B);
    tensix::FpuProduct op{{.width = engine.width(), .rows = kRows, .depth = 1, .count = 1}, first_result.from};
    if (context.argument(6) == 0) {
        op.mode.phases = high ? 2 : 1;
        op.mode.products[0].dest_row = p150::kFaceSide;
        math_from_sources(context, op, slot);
        return;
    }
    const auto is_sign = [](uint32_t value) { return (value & ~numerics::kSignBit) == std::bit_cast<uint32_t>(1.0F); };
    const tensix::Registers* values = high ? values_of(engine) : nullptr;
    if (values != nullptr &&
        !std::ranges::all_of(std::span(values->src_a().lanes).first(tensix::kFaceLanes), is_sign)) {
        refuse(context, "at high fidelity with a matrix of other than 1 and -1");
    }
    op.mode.phases = high ? 3 : 1;
    op.mode.products[0].b_faces[0] = 1;
    math_from_sources(context, {first_result, op}, slot);
}

}  // namespace

std::span<const ApiCall> hadamard_rows() {
    // clang-format off
    static constexpr ApiCall kCalls[] = {
        {"hadamard_h128_init", &timing::kConfigureCall, {.unpack = init_unpacker, .math = init_math, .pack = check_packer}, always},
        {"hadamard_h128_init_short", &timing::kConfigureCall, {.unpack = init_unpacker, .math = init_math}, always},
        {"hadamard_h128_tile", &timing::kBlockStep, {.unpack = unpack_operands, .math = multiply}},
    };
    // clang-format on
    return kCalls;
}

}  // namespace tensim::calls
