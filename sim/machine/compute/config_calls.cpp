// Starting the three units, and changing their formats.
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/operands.hpp"

namespace tensim::calls {
namespace {

using tensix::Engine;

void start_unpacker(CallContext& context) {
    engine_of(context).unpack.formats = {unit_format(context, context.argument(0)),
                                         unit_format(context, context.argument(1))};
}

void start_math(CallContext& context) {
    Engine& engine = engine_of(context);
    if (engine.pipeline.can_wait()) {  // It starts again from the first section, so pack must have drained.
        context.block({Wait::Kind::DestFree});
        return;
    }
    engine.pipeline.restart_math();
    engine.math = {.started = true, .fpu = engine.math.fpu};
}

void start_packer(CallContext& context) {
    Engine& engine = engine_of(context);
    engine.pipeline.restart_pack();
    engine.pack.format = unit_format(context, context.argument(2));
}

void reconfigure_unpacker(CallContext& context) {
    auto& format = engine_of(context).unpack.formats[context.call.id == "reconfig_data_format_srca"_call ? 0 : 1];
    if (format && reconfigures(context)) {
        format = unit_format(context, context.argument(0));
    }
}

void reconfigure_math(CallContext& context) {
    if (reconfigures(context)) {
        engine_of(context).math.keep_denormals = false;
    }
}

void reconfigure_packer(CallContext& context) {
    auto& format = engine_of(context).pack.format;
    if (format && reconfigures(context)) {
        format = unit_format(context, context.argument(0));
    }
}

}  // namespace

std::span<const ApiCall> config_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"compute_kernel_hw_startup", &timing::kConfigureCall, {.unpack = start_unpacker, .math = start_math, .pack = start_packer}},
        {"reconfig_data_format_srca", &timing::kTileCall, {.unpack = reconfigure_unpacker, .math = reconfigure_math}, always},
        {"reconfig_data_format_srcb", &timing::kTileCall, {.unpack = reconfigure_unpacker, .math = reconfigure_math}, always},
        {"pack_reconfig_data_format", &timing::kConfigureCall, {.pack = reconfigure_packer}, always},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
