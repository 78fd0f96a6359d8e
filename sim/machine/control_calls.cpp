// Handlers for the end of a kernel, and for assertions and zones.
#include <fmt/format.h>

#include "sim/machine/api_rows.hpp"
#include "sim/machine/literals.hpp"

namespace tensim::calls {
namespace {

// A string literal of the kernel.
std::string_view text_argument(const CallContext& context) {
    constexpr size_t kLongest = 300;
    const std::optional<std::string_view> text = literal_at(context.processor, context.argument(0), kLongest);
    if (!text) {
        throw KernelFault(kind::kWildAddress, fmt::format("{} needs a string literal", context.call.name));
    }
    return *text;
}

constexpr Shares everywhere(Handler handler) { return {handler, handler, handler, handler}; }

void finish(CallContext& context) {
    // A compute thread ends when its unit has drained.
    if (const Risc risc = context.processor.id.risc; is_compute(risc)) {
        const tensix::Pipeline& pipeline = context.core().engine->pipeline;
        const Cycles math_or_pack = risc == Risc::Math ? pipeline.math_idle() : pipeline.packer_idle();
        context.stall_until(risc == Risc::Unpack ? pipeline.unpacker_idle() : math_or_pack);
    }
    context.processor.state = Processor::State::Finished;
    context.chip.observers.notify(KernelEnded{context.origin});
}

void unmodelled(CallContext& context) { throw not_modelled(text_argument(context)); }

void assert_failed(CallContext& context) {
    throw KernelFault(kind::kAssertFailed, fmt::format("ASSERT({}) failed", text_argument(context)));
}

void begin_zone(CallContext& context) {
    context.chip.observers.notify(ZoneEdge{context.origin, true, text_argument(context)});
}

void end_zone(CallContext& context) { context.chip.observers.notify(ZoneEdge{context.origin, false, {}}); }

void stamp_time(CallContext& context) {
    const uint64_t data = uint64_t{context.argument(2)} << 32 | context.argument(1);
    context.chip.observers.notify(TimeStamped{context.origin, text_argument(context), data});
}

}  // namespace

std::span<const ApiCall> control_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"the return from kernel_main", &timing::kFreeCall, everywhere(finish), nullptr, nullptr, abi::Call::Exit},
        {"an unmodelled call", &timing::kFreeCall, everywhere(unmodelled)},
        {"ASSERT", &timing::kFreeCall, everywhere(assert_failed)},
        {"DeviceZoneScopedN", &timing::kFreeCall, everywhere(begin_zone)},
        {"the end of a zone", &timing::kFreeCall, everywhere(end_zone)},
        {"DeviceTimestampedData", &timing::kFreeCall, everywhere(stamp_time)},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
