// Starting the three units, and changing the formats of the unpackers and of math.
#include "sim/arch/register_formats.hpp"
#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/dest_calls.hpp"
#include "sim/machine/compute/inits.hpp"
#include "sim/machine/compute/packing.hpp"

namespace tensim::calls {
namespace {

using tensix::Engine;
using tensix::Source;

constexpr std::array kSources{Source::A, Source::B};

enum class Change : uint8_t { Format, FormatButNotIntegers, Shape, FormatAndShape };

std::optional<DataFormat> declared_format(const CallContext& context, uint32_t cb) {
    const std::optional<TileFormat> tile = unit_format(context, cb).tile;
    return tile ? std::optional(tile->format) : std::nullopt;
}

// The format that the source register gets, which is all that math goes by.
std::optional<uint8_t> code_of(const CallContext& context, uint32_t cb) {
    const std::optional<DataFormat> format = declared_format(context, cb);
    return format ? std::optional(unpacked_code(*format, cb, engine_of(context).config)) : std::nullopt;
}

bool needs_integer_math(std::optional<DataFormat> format) {
    return format == DataFormat::UInt8 || format == DataFormat::Int32;
}

void start_unpacker(CallContext& context) {
    tensix::UnpackState& state = engine_of(context).unpack;
    for (size_t side = 0; side < kSources.size(); ++side) {
        state.formats[side] = unit_format(context, context.argument(side));
        state.shapes[side] = shape_of(context, context.argument(side));
        configure_unit(context, timing::kUnpackFormat);
    }
    state.owed_uninit = {};
}

// It starts again from the first section.
void restart_math(CallContext& context) {
    if (dest_is_drained(context)) {
        engine_of(context).pipeline.restart_math();
    }
}

void configure_math(CallContext& context) {
    tensix::MathState& math = engine_of(context).math;
    math.started = true;
    math.formats = {unit_format(context, context.argument(0)), unit_format(context, context.argument(1))};
    math.integer = needs_integer_math(declared_format(context, context.argument(0))) ||
                   needs_integer_math(declared_format(context, context.argument(1)));
    restore_zero_flag(math);
}

void start_math(CallContext& context) {
    if (dest_is_drained(context)) {
        restart_math(context);
        configure_math(context);
    }
}

void start_packer(CallContext& context) {
    const uint32_t cb = context.argument(2);
    engine_of(context).pipeline.restart_pack();
    configure_packer(context, cb, shape_of(context, cb));
    program_packer(context, cb, kWholeTiles);
}

// A cleanup is a start for bfloat16 that leaves no unit programmed.
constexpr tensix::UnitFormat kCleanFormat{abi::kNoCb, TileFormat{}};

void clean_unpacker(CallContext& context) {
    note_unverified(context, "has not been compared with ttsim, which cannot run it");
    engine_of(context).unpack = {.formats = {kCleanFormat, kCleanFormat}};
    programs(context, {});
}

void clean_math(CallContext& context) {
    if (remap_dest(context)) {
        Engine& engine = engine_of(context);
        engine.pipeline.restart_math();
        engine.math = {.started = true,
                       .recorded = engine.math.recorded,
                       .formats = {kCleanFormat, kCleanFormat},
                       .remapped = true};
        programs(context, {});
    }
}

void clean_packer(CallContext& context) {
    Engine& engine = engine_of(context);
    engine.pipeline.restart_pack();
    configure_packer(context, abi::kNoCb, {});
    engine.pack.format = kCleanFormat;
    programs(context, {});
}

// Given an old CB of another shape, a change of format changes the shape as well.
void change_unpacker(const CallContext& context, Change change, Source source, uint32_t old_cb, uint32_t new_cb) {
    tensix::UnpackState& state = engine_of(context).unpack;
    const auto side = static_cast<size_t>(source);
    const bool compared = old_cb != abi::kNoCb && change != Change::FormatAndShape;
    const bool other_shape =
        compared && tensix::faces_of(shape_of(context, old_cb)) != tensix::faces_of(shape_of(context, new_cb));
    const bool same_format = declared_format(context, old_cb) == declared_format(context, new_cb) &&
                             code_of(context, old_cb) == code_of(context, new_cb);
    if (!state.formats[side] || new_cb == abi::kNoCb || (compared && same_format && !other_shape)) {
        return;
    }
    if (change != Change::Shape) {
        state.formats[side] = unit_format(context, new_cb);
    }
    configure_unit(context, timing::kUnpackFormat);
    if (other_shape || change == Change::Shape || change == Change::FormatAndShape) {
        state.shapes[side] = shape_of(context, new_cb);
    }
}

// Returns whether there was a change.
bool change_math(const CallContext& context, Source source, uint32_t old_cb, uint32_t new_cb) {
    if (new_cb == abi::kNoCb || (old_cb != abi::kNoCb && code_of(context, old_cb) == code_of(context, new_cb))) {
        return false;
    }
    tensix::MathState& math = engine_of(context).math;
    math.formats[static_cast<size_t>(source)] = unit_format(context, new_cb);
    configure_unit(context, timing::kMathFormat);
    restore_zero_flag(math);
    return true;
}

// The arguments are the old and the new CB of SrcA, and then of SrcB. Any of them may be `kNoCb`.
template <Change kChange>
void change_unpackers(CallContext& context) {
    change_unpacker(context, kChange, Source::A, context.argument(0), context.argument(1));
    change_unpacker(context, kChange, Source::B, context.argument(2), context.argument(3));
}

// Integer math follows the sources that change, and forgets the other.
template <Change kChange>
void change_both_in_math(CallContext& context) {
    std::optional<bool> integer;
    for (const Source source : kSources) {
        const size_t first = 2 * static_cast<size_t>(source);
        if (change_math(context, source, context.argument(first), context.argument(first + 1))) {
            integer =
                integer.value_or(false) || needs_integer_math(declared_format(context, context.argument(first + 1)));
        }
    }
    if (integer && kChange != Change::FormatButNotIntegers) {
        engine_of(context).math.integer = *integer;
    }
}

template <Change kChange>
constexpr Shares kShares{.unpack = change_unpackers<kChange>,
                         .math = kChange == Change::Shape ? nullptr : change_both_in_math<kChange>};

}  // namespace

std::span<const ApiCall> config_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"compute_kernel_hw_startup", &timing::kStartupCall, {.unpack = start_unpacker, .math = start_math, .pack = start_packer}},
        {"llk_math_pack_sync_init", &timing::kHandshake, {.math = restart_math}},
        {"llk_math_hw_configure", &timing::kConfigureCall, {.math = configure_math}, always},
        {"compute_kernel_hw_cleanup", &timing::kStartupCall, {.unpack = clean_unpacker, .math = clean_math, .pack = clean_packer}},
        {"reconfig_data_format", &timing::kTensixInstruction, kShares<Change::Format>, always},
        {"reconfig_data_format_srca", &timing::kTensixInstruction, kShares<Change::Format>, always},
        {"reconfig_data_format_srcb", &timing::kTensixInstruction, kShares<Change::Format>, always},
        {"reconfig_data_format_skip_int8", &timing::kTensixInstruction, kShares<Change::FormatButNotIntegers>, always},
        {"reconfig_data_format_srca_skip_int8", &timing::kTensixInstruction, kShares<Change::FormatButNotIntegers>, always},
        {"reconfig_data_format_srcb_skip_int8", &timing::kTensixInstruction, kShares<Change::FormatButNotIntegers>, always},
        {"reconfig_full_operand", &timing::kTensixInstruction, kShares<Change::FormatAndShape>, always},
        {"reconfig_full_operand_srca", &timing::kTensixInstruction, kShares<Change::FormatAndShape>, always},
        {"reconfig_full_operand_srcb", &timing::kTensixInstruction, kShares<Change::FormatAndShape>, always},
        {"reconfig_tile_shape", &timing::kTensixInstruction, kShares<Change::Shape>, always},
        {"reconfig_tile_shape_srca", &timing::kTensixInstruction, kShares<Change::Shape>, always},
        {"reconfig_tile_shape_srcb", &timing::kTensixInstruction, kShares<Change::Shape>, always},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
