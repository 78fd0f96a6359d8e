// Handlers for reads, writes and atomics.
#include <algorithm>

#include "sim/arch/timing/movement.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/local_reads.hpp"

namespace tensim::calls {
namespace {

using Use = CommandState::Use;

// Its arguments after the L1 address are the address in the remote node, and bytes unless it is one packet.
Request request_with_state(const CallContext& context, TransferKind kind) {
    const uint32_t flags = context.argument(1);
    const CommandState& state =
        state_for(context, kind == TransferKind::Read ? Use::Read : Use::Write, (flags & abi::kOnePacket) != 0);
    return {kind,
            flags | state.channel,
            L1Addr{context.argument(2)},
            {state.node, context.argument(3)},
            (flags & abi::kOnePacket) != 0 ? state.bytes : context.argument(4),
            state.posted};
}

template <TransferKind kKind>
void set_state(CallContext& context) {
    CommandState& state = buffer_of(context);
    Request request = request_of(context, kKind);
    request.bytes = request.has(abi::kOnePacket) ? request.bytes : state.bytes;
    const bool keeps_length = request.has(abi::kOnePacket) || (state.saved && state.saved->bytes == state.bytes);
    remember(state, request, context.origin);
    state.saved = {context.origin, state.use, state.node, keeps_length ? std::optional(state.bytes) : std::nullopt};
}

// Address 0 is what `get_read_ptr` gives for a CB that the core does not have.
void check_write_source(const CallContext& context, const Request& request) {
    if (request.local == L1Addr{0}) {
        throw_bad_range(context.call.name, Access::Read, context.core().node, context.chip.memories.grid, 0,
                        request.bytes);
    }
    check_local(context, Access::Read, request.local, request.bytes);
}

void start_read(CallContext& context, const Request& request, uint32_t length_argument) {
    check_local(context, Access::Write, request.local, request.bytes);
    if (starts_run_of_reads(context, request, length_argument)) {
        return;
    }
    if (request.remote.node == context.core().coord && !needs_packet(client_of(context), request.bytes)) {
        start_local_read(context, request);
    } else if (has_room(context)) {
        send(context, request);
    } else {
        return;
    }
    Cycles& time = context.processor.hart.time;
    time = ReadCosts(context, request, length_argument).charge(time, buffer_of(context).busy_until);
}

void start_write(const CallContext& context, const Request& request, uint32_t length_argument) {
    check_write_source(context, request);
    if (has_room(context)) {
        send(context, request);
        context.processor.hart.time += cost_of_length(context, request, length_argument);
    }
}

void read(CallContext& context) { start_read(context, request_of(context, TransferKind::Read), 5); }
void write(CallContext& context) { start_write(context, request_of(context, TransferKind::Write), 5); }

void read_with_state(CallContext& context) { start_read(context, request_with_state(context, TransferKind::Read), 4); }
void write_with_state(CallContext& context) {
    start_write(context, request_with_state(context, TransferKind::Write), 4);
}

void multicast(CallContext& context) {
    const Request request = request_of(context, TransferKind::Write);
    check_write_source(context, request);
    if (has_room(context)) {
        send_to_many(context, request, context.argument(6), context.argument(6));
        context.processor.hart.time += cost_of_length(context, request, 5);
    }
}

Request increment_of(const CallContext& context) {
    Request request = request_of(context, TransferKind::Increment);
    request.bytes = 4;
    return request;
}

void increment(CallContext& context) {
    if (has_room(context)) {
        send(context, increment_of(context));
    }
}

void increment_many(CallContext& context) {
    if (has_room(context)) {
        send_to_many(context, increment_of(context), context.argument(6), context.argument(6));
        note_unverified(context);
    }
}

constexpr Handler set_read_state = set_state<TransferKind::Read>;
constexpr Handler set_write_state = set_state<TransferKind::Write>;

}  // namespace

std::span<const ApiCall> noc_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"noc_async_read", &timing::kReadCommand, {read}, reads_own_l1},
        {"noc_async_read_page", &timing::kReadCommand, {read}, reads_own_l1},
        {"noc_async_read_shard", &timing::kReadCommand, {read}, reads_own_l1},
        {"noc_async_read_one_packet", &timing::kReadCommand, {read}, reads_own_l1},
        {"Noc::async_read", &timing::kReadCommand, {read}, reads_own_l1},
        {"Noc::async_write_zeros", &timing::kReadCommand, {read}, reads_own_l1},
        {"noc_async_read_set_state", &timing::kSetState, {set_read_state}, always},
        {"noc_async_read_one_packet_set_state", &timing::kSetState, {set_read_state}, always},
        {"Noc::set_async_read_state", &timing::kSetState, {set_read_state}, always},
        {"noc_async_read_with_state", &timing::kStatefulRead, {read_with_state}, rereads_own_l1},
        {"noc_async_read_one_packet_with_state", &timing::kStatefulRead, {read_with_state}, rereads_own_l1},
        {"noc_async_read_one_packet_with_state_with_trid", &timing::kStatefulRead, {read_with_state}, rereads_own_l1},
        {"Noc::async_read_with_state", &timing::kStatefulRead, {read_with_state}, rereads_own_l1},
        {"noc_async_write", &timing::kNocCommand, {write}},
        {"noc_async_write_page", &timing::kNocCommand, {write}},
        {"noc_async_write_shard", &timing::kNocCommand, {write}},
        {"noc_async_write_one_packet", &timing::kNocCommand, {write}},
        {"noc_async_write_one_packet_with_trid", &timing::kNocCommand, {write}},
        {"Noc::async_write", &timing::kNocCommand, {write}},
        {"noc_async_write_set_state", &timing::kSetState, {set_write_state}, always},
        {"noc_async_write_one_packet_set_state", &timing::kSetState, {set_write_state}, always},
        {"noc_async_write_one_packet_with_trid_set_state", &timing::kSetState, {set_write_state}, always},
        {"Noc::set_async_write_state", &timing::kSetState, {set_write_state}, always},
        {"noc_async_write_with_state", &timing::kStatefulNocCommand, {write_with_state}},
        {"noc_async_write_one_packet_with_state", &timing::kStatefulNocCommand, {write_with_state}},
        {"noc_async_write_one_packet_with_trid_with_state", &timing::kStatefulNocCommand, {write_with_state}},
        {"Noc::async_write_with_state", &timing::kStatefulNocCommand, {write_with_state}},
        {"noc_async_write_multicast", &timing::kNocCommand, {multicast}},
        {"noc_async_write_multicast_loopback_src", &timing::kNocCommand, {multicast}},
        {"Noc::async_write_multicast", &timing::kNocCommand, {multicast}},
        {"noc_semaphore_set_remote", &timing::kNocCommand, {write}},
        {"noc_semaphore_set_multicast", &timing::kNocCommand, {multicast}},
        {"noc_semaphore_set_multicast_loopback_src", &timing::kNocCommand, {multicast}},
        {"noc_semaphore_inc", &timing::kNocCommand, {increment}},
        {"noc_semaphore_inc_multicast", &timing::kNocCommand, {increment_many}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
