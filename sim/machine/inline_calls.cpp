// Handlers for writes of a word that the call itself carries.
#include <fmt/format.h>

#include "sim/arch/timing/movement.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/noc_commands.hpp"

namespace tensim::calls {
namespace {

// Blackhole can hang on a true inline write to L1, so tt-metal stores the value in a scratch word and writes that
// (noc_nonblocking_api.h). The byte enables are lost on the way. The last argument is the kernel's own scratch word.
std::optional<Request> through_scratch(const CallContext& context) {
    constexpr uint32_t kFirmwareScratch = 32;
    Request request = request_of(context, TransferKind::Write);
    const uint32_t noc = context.argument(0);
    const uint32_t flushes = bit_of(NocCounter::WritesSent) | bit_of(NocCounter::PostedWritesSent);
    if (!has_room(context)) {
        return std::nullopt;
    }
    check_word_aligned(context, request.remote.offset);
    if (request.has(abi::kOwnScratch)) {
        request.local = L1Addr{context.argument(7)};
        check_local(context, Access::Write, request.local, 4);
        check_word_aligned(context, request.local.offset);
    } else if (client_of(context).settled(flushes)) {
        const uint32_t slot = static_cast<uint32_t>(context.processor.id.risc) * p150::kNocCount + noc;
        request.local = L1Addr{kFirmwareScratch + slot * p150::kL1Alignment +
                               static_cast<uint32_t>(request.remote.offset % p150::kL1Alignment)};
        context.emit_edge(OrderingEdge::Side::Acquire, OrderingEdge::Channel::NocBarrier, noc, flushes);
    } else {
        context.block({Wait::Kind::Barrier, noc, flushes});
        return std::nullopt;
    }
    request.bytes = 4;
    context.l1().set_word(request.local, context.argument(2));
    context.chip.observers.notify(BytesWritten{context.origin, BytesWritten::Cause::Store,
                                               address_in(context.core().node, request.local.offset), 4});
    if (request.has(abi::kOwnScratch)) {
        context.emit_edge(OrderingEdge::Side::Release, OrderingEdge::Channel::Word, request.local.offset,
                          context.argument(2));
    }
    context.chip.l1_changed(context.processor.id.core, request.local, 4);
    return request;
}

void write(CallContext& context) {
    if (const std::optional<Request> request = through_scratch(context)) {
        send(context, *request);
    }
}

// On this path tt-metal expects one answer, however many receivers there are.
void multicast(CallContext& context) {
    if (const std::optional<Request> request = through_scratch(context)) {
        send_to_many(context, *request, context.argument(6), 1);
    }
}

// These forms make a true inline write, which is safe only for a register. The first argument is the address.
void write_with_state(CallContext& context) {
    if (p150::is_register_address(context.argument(0))) {
        throw not_modelled(fmt::format("{} on the hardware register at {:#x}", context.call.name, context.argument(0)));
    }
    throw KernelFault(kind::kNocCommand,
                      fmt::format("{} addresses L1, where a true inline write can hang Blackhole", context.call.name),
                      "use noc_inline_dw_write, which works round that");
}

}  // namespace

std::span<const ApiCall> inline_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"noc_inline_dw_write", &timing::kNocCommand, {write}},
        {"noc_inline_mcast_dw_write", &timing::kNocCommand, {multicast}},
        {"noc_inline_dw_write_set_state", &timing::kStatefulNocCommand, {write_with_state}},
        {"noc_inline_dw_write_with_state", &timing::kStatefulNocCommand, {write_with_state}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
