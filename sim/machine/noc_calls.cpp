#include "sim/machine/noc_calls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/machine/address_faults.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/transfers.hpp"

namespace tensim::calls {
namespace {

using abi::Call;

// A transfer as the kernel asked for it, before it is cut into packets.
struct Request {
    uint32_t flags;
    L1Addr local;
    noc::Address remote;
    uint32_t bytes;

    [[nodiscard]] bool has(uint32_t flag) const { return (flags & flag) != 0; }
};

NocClient& client_of(const CallContext& context) {
    const uint32_t noc = context.argument(0);
    if (noc >= p150::kNocCount) {
        throw KernelFault(kind::kNocCommand,
                          fmt::format("{} is given NOC {}, and there are only 0 and 1", context.call.name, noc));
    }
    return context.processor.nocs[noc];
}

noc::Address remote_address_of(const Processor& processor) {
    return noc::decode_address(uint64_t{processor.hart.x[riscv::kA0 + 4]} << 32 | processor.hart.x[riscv::kA0 + 3]);
}

Request request_of(const CallContext& context) {
    return {context.argument(1), L1Addr{context.argument(2)}, remote_address_of(context.processor),
            context.argument(5)};
}

Request request_with_state(const CallContext& context, const std::optional<CommandState>& state) {
    if (!state) {
        throw KernelFault(kind::kNocCommand, fmt::format("{} has no state to use", context.call.name),
                          "call the matching `set_state` function first");
    }
    const uint32_t flags = context.argument(1);
    return {flags,
            L1Addr{context.argument(2)},
            {state->node, context.argument(3)},
            (flags & abi::kOnePacket) != 0 ? state->bytes : context.argument(4)};
}

// The length register keeps the size of the last packet.
CommandState state_after(const Request& request) {
    const bool split = request.bytes > p150::kPacketBytes && !request.has(abi::kOnePacket);
    return {request.remote.node, split ? (request.bytes - 1) % p150::kPacketBytes + 1 : request.bytes};
}

void set_state(std::optional<CommandState>& state, const Request& request) {
    const uint32_t bytes_before = state ? state->bytes : 0;
    state = CommandState{request.remote.node, request.has(abi::kOnePacket) ? request.bytes : bytes_before};
}

bool has_room(const CallContext& context) {
    if (client_of(context).load_in_flight < NocClient::kMaxLoad) {
        return true;
    }
    context.block({Wait::Kind::NocQueue, context.argument(0)});
    return false;
}

Node target_of(const CallContext& context, NocCoord coord) {
    const std::optional<Node> node = context.chip.memories.grid.node_at(coord);
    if (!node) {
        throw_bad_target(context.call.name, coord, context.chip.memories.grid);
    }
    return *node;
}

void check_and_announce(const CallContext& context, TransferKind kind, const Request& request, const Node& remote) {
    const Grid& grid = context.chip.memories.grid;
    const bool reads = kind == TransferKind::Read;
    check_range(context.call.name, reads ? Access::Read : Access::Write, remote, grid, request.remote.offset,
                request.bytes);
    context.chip.observers.notify(TransferIssued{context.origin, context.call.id, kind, request.local, remote,
                                                 request.remote.offset, request.bytes, request.has(abi::kOnePacket)});
}

void check_local(const CallContext& context, Access access, L1Addr address, uint32_t bytes) {
    check_range(context.call.name, access, context.core().node, context.chip.memories.grid, address.offset, bytes);
}

// Address 0 is what `get_read_ptr` gives for a CB that the core does not have.
void check_write_source(const CallContext& context, const Request& request) {
    if (request.local == L1Addr{0}) {
        throw_bad_range(context.call.name, Access::Read, context.core().node, context.chip.memories.grid, 0,
                        request.bytes);
    }
    check_local(context, Access::Read, request.local, request.bytes);
}

// The processor waits for each packet to start leaving. Returns how many there were.
template <typename Issue>
uint32_t issue_packets(const CallContext& context, TransferKind kind, const Request& request, const Node& remote,
                       Issue issue) {
    Packet packet{.origin = context.origin,
                  .kind = kind,
                  .noc = static_cast<uint8_t>(context.argument(0)),
                  .posted = request.has(abi::kPosted),
                  .remote = remote,
                  .remote_offset = request.remote.offset,
                  .local = request.local};
    uint32_t count = 0;
    for (uint32_t left = request.bytes; left != 0; left -= packet.bytes, ++count) {
        packet.bytes = std::min(left, p150::kPacketBytes);
        context.stall_until(issue(packet));
        packet.local = packet.local + packet.bytes;
        packet.remote_offset += packet.bytes;
    }
    return count;
}

void count_writes(NocClient& client, const Request& request, uint32_t packets, uint32_t receivers) {
    if (request.has(abi::kUncounted)) {
        return;
    }
    client.count(request.has(abi::kPosted) ? NocCounter::PostedWritesSent : NocCounter::WritesSent).issued += packets;
    client.count(NocCounter::WritesAcked).issued += request.has(abi::kPosted) ? 0 : packets * receivers;
}

bool can_defer_read(const Core& core, const Processor& processor) {
    const uint32_t noc = processor.hart.x[riscv::kA0];
    return noc < p150::kNocCount && core.word_waiters == 0 && core.deferred.has_room_for_copy(processor.id.risc, noc);
}

// This may run ahead of the clock, so it goes by the processor's own time.
void start_local_read(const CallContext& context, const Request& request) {
    Core& core = context.core();
    NocClient& client = client_of(context);
    check_local(context, Access::Write, request.local, request.bytes);
    check_and_announce(context, TransferKind::Read, request, core.node);
    for (uint32_t done = 0; done < request.bytes; done += p150::kPacketBytes) {
        const uint32_t bytes = std::min(request.bytes - done, p150::kPacketBytes);
        const noc::Flight flight = noc::loop_back(client.loopback, bytes, context.origin.cycle);
        core.deferred.add_copy(
            context.processor.id.risc, context.argument(0),
            {flight.arrived, request.local + done, bytes, static_cast<uint32_t>(request.remote.offset) + done,
             context.chip.tag_of(context.origin)});
        context.stall_until(flight.started);
        client.local_reads_landed = flight.arrived;
        client.count(NocCounter::Reads).issued += request.has(abi::kUncounted) ? 0U : 1U;
        ++client.count(NocCounter::Reads).done;
    }
    client.read_state = state_after(request);
    if (core.word_waiters != 0) {
        context.chip.watch_deferred_writes(core.node.index);
    }
}

void start_read(const CallContext& context, const Request& request) {
    if (request.remote.node == context.core().coord) {
        start_local_read(context, request);
        return;
    }
    if (!has_room(context)) {
        return;
    }
    const Node source = target_of(context, request.remote.node);
    check_local(context, Access::Write, request.local, request.bytes);
    check_and_announce(context, TransferKind::Read, request, source);
    const uint32_t packets = issue_packets(context, TransferKind::Read, request, source,
                                           [&](const Packet& packet) { return issue_read(context.chip, packet); });
    NocClient& client = client_of(context);
    client.count(NocCounter::Reads).issued += request.has(abi::kUncounted) ? 0 : packets;
    client.read_state = state_after(request);
}

void start_write(const CallContext& context, const Request& request) {
    if (!has_room(context)) {
        return;
    }
    const Node target = target_of(context, request.remote.node);
    check_write_source(context, request);
    check_and_announce(context, TransferKind::Write, request, target);
    const uint32_t packets = issue_packets(context, TransferKind::Write, request, target,
                                           [&](const Packet& packet) { return issue_write(context.chip, packet); });
    count_writes(client_of(context), request, packets, 1);
    if (context.call.id != "noc_semaphore_set_remote"_call) {  // That has a command buffer of its own.
        client_of(context).write_state = state_after(request);
    }
}

std::vector<Node> receivers_of(const CallContext& context, const noc::Address& rectangle) {
    const Call call = context.call.id;
    const bool loopback = call == "noc_async_write_multicast_loopback_src"_call ||
                          call == "noc_semaphore_set_multicast_loopback_src"_call;
    const Grid& grid = context.chip.memories.grid;
    std::vector<Node> receivers;
    for (uint32_t index = 0; index < grid.cores(); ++index) {
        if ((loopback || index != context.processor.id.core) &&
            noc::covers(rectangle, context.argument(0), noc_coord_of(grid.core_at(index)))) {
            receivers.push_back(context.chip.cores[index].node);
        }
    }
    return receivers;
}

uint32_t counters_of(Call barrier) {
    constexpr std::array<std::pair<Call, NocCounter>, kNocCounters> kBarriers{{
        {"noc_async_read_barrier"_call, NocCounter::Reads},
        {"noc_async_write_barrier"_call, NocCounter::WritesAcked},
        {"noc_async_writes_flushed"_call, NocCounter::WritesSent},
        {"noc_async_posted_writes_flushed"_call, NocCounter::PostedWritesSent},
        {"noc_async_atomic_barrier"_call, NocCounter::Atomics},
    }};
    for (const auto& [call, counter] : kBarriers) {
        if (call == barrier) {
            return bit_of(counter);
        }
    }
    return (1U << kNocCounters) - 1;
}

void check_word_aligned(const CallContext& context, uint64_t address) {
    if (address % 4 != 0) {
        throw KernelFault(kind::kWildAddress, fmt::format("{} is given address {:#x}, which is not a multiple of 4",
                                                          context.call.name, address));
    }
}

L1Addr word_argument(const CallContext& context, Access access) {
    const L1Addr address{context.argument(0)};
    check_local(context, access, address, 4);
    check_word_aligned(context, address.offset);
    return address;
}

}  // namespace

bool reads_own_l1(const Core& core, const Processor& processor) {
    return can_defer_read(core, processor) && remote_address_of(processor).node == core.coord;
}

bool rereads_own_l1(const Core& core, const Processor& processor) {
    if (!can_defer_read(core, processor)) {
        return false;
    }
    const std::optional<CommandState>& state = processor.nocs[processor.hart.x[riscv::kA0]].read_state;
    return state && state->node == core.coord;
}

void read(CallContext& context) { start_read(context, request_of(context)); }
void write(CallContext& context) { start_write(context, request_of(context)); }

void set_read_state(CallContext& context) { set_state(client_of(context).read_state, request_of(context)); }
void set_write_state(CallContext& context) { set_state(client_of(context).write_state, request_of(context)); }

[[gnu::flatten]] void read_with_state(CallContext& context) {
    start_read(context, request_with_state(context, client_of(context).read_state));
}
void write_with_state(CallContext& context) {
    start_write(context, request_with_state(context, client_of(context).write_state));
}

void count_reads(CallContext& context) { client_of(context).count(NocCounter::Reads).issued += context.argument(1); }

void multicast(CallContext& context) {
    if (!has_room(context)) {
        return;
    }
    const Request request = request_of(context);
    const std::vector<Node> receivers = receivers_of(context, request.remote);
    const uint32_t declared = context.argument(6);
    check_write_source(context, request);
    context.chip.observers.notify(MulticastIssued{context.origin, context.call.id, context.argument(0),
                                                  request.remote.first, request.remote.node,
                                                  static_cast<uint32_t>(receivers.size()), declared});
    for (const Node& receiver : receivers) {
        check_and_announce(context, TransferKind::Write, request, receiver);
    }
    const uint32_t packets = issue_packets(context, TransferKind::Write, request, {}, [&](const Packet& packet) {
        return issue_multicast(context.chip, packet, receivers);
    });
    count_writes(client_of(context), request, packets, declared);
    if (context.call.id == "noc_async_write_multicast"_call ||
        context.call.id == "noc_async_write_multicast_loopback_src"_call) {
        client_of(context).write_state.reset();
    }
}

void increment(CallContext& context) {
    if (!has_room(context)) {
        return;
    }
    const uint32_t amount = context.argument(2);
    Request request = request_of(context);
    request.local = {};
    request.bytes = 4;
    const Node target = target_of(context, request.remote.node);
    if (target.kind == Node::Kind::Dram) {
        throw KernelFault(kind::kNocBadTarget, fmt::format("{} addresses DRAM bank {}, and atomics work only on L1",
                                                           context.call.name, target.index));
    }
    check_word_aligned(context, request.remote.offset);
    check_and_announce(context, TransferKind::Increment, request, target);
    context.chip.observers.notify(OrderingEdge{context.origin, OrderingEdge::Side::Release, OrderingEdge::Channel::Word,
                                               target.index, static_cast<uint32_t>(request.remote.offset), amount});
    issue_packets(context, TransferKind::Increment, request, target, [&](Packet packet) {
        packet.value = amount;
        return issue_increment(context.chip, packet);
    });
    ++client_of(context).count(NocCounter::Atomics).issued;
}

void barrier(CallContext& context) {
    const uint32_t counters = counters_of(context.call.id);
    if (!client_of(context).settled(counters)) {
        context.block({Wait::Kind::Barrier, context.argument(0), counters});
        return;
    }
    if ((counters & bit_of(NocCounter::Reads)) != 0) {
        context.stall_until(client_of(context).local_reads_landed);
    }
    context.emit_edge(OrderingEdge::Side::Acquire, OrderingEdge::Channel::NocBarrier, context.argument(0), counters);
}

void wait_for_word(CallContext& context) {
    const L1Addr address = word_argument(context, Access::Read);
    const uint32_t wanted = context.argument(1);
    const uint32_t value = context.l1().word(address);
    const bool exact = context.call.id == "noc_semaphore_wait"_call;
    if (exact ? value != wanted : value < wanted) {
        context.block({exact ? Wait::Kind::WordEquals : Wait::Kind::WordAtLeast, address.offset, wanted, value});
        return;
    }
    context.emit_edge(OrderingEdge::Side::Acquire, OrderingEdge::Channel::Word, address.offset, value);
}

void set_word(CallContext& context) {
    const L1Addr address = word_argument(context, Access::Write);
    context.l1().set_word(address, context.argument(1));
    context.chip.observers.notify(
        BytesWritten{context.origin, BytesWritten::Cause::Store, address_in(context.core().node, address.offset), 4});
    context.emit_edge(OrderingEdge::Side::Release, OrderingEdge::Channel::Word, address.offset, context.argument(1));
    context.chip.l1_changed(context.processor.id.core, address, 4);
}

std::span<const ApiCall> noc_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        // noc, flags, L1 address (or increment), low and high word of the NOC address, bytes, receivers
        {"noc_async_read", &timing::kNocCommand, {read}, reads_own_l1},
        {"noc_async_read_page", &timing::kNocCommand, {read}, reads_own_l1},
        {"noc_async_read_one_packet", &timing::kNocCommand, {read}, reads_own_l1},
        {"noc_async_read_set_state", &timing::kStatefulNocCommand, {set_read_state}, always},
        {"noc_async_read_one_packet_set_state", &timing::kStatefulNocCommand, {set_read_state}, always},
        {"noc_async_write", &timing::kNocCommand, {write}},
        {"noc_async_write_page", &timing::kNocCommand, {write}},
        {"noc_async_write_one_packet", &timing::kNocCommand, {write}},
        {"noc_async_write_set_state", &timing::kStatefulNocCommand, {set_write_state}, always},
        {"noc_async_write_one_packet_set_state", &timing::kStatefulNocCommand, {set_write_state}, always},
        {"noc_async_write_multicast", &timing::kNocCommand, {multicast}},
        {"noc_async_write_multicast_loopback_src", &timing::kNocCommand, {multicast}},
        {"noc_semaphore_set_remote", &timing::kNocCommand, {write}},
        {"noc_semaphore_set_multicast", &timing::kNocCommand, {multicast}},
        {"noc_semaphore_set_multicast_loopback_src", &timing::kNocCommand, {multicast}},
        {"noc_semaphore_inc", &timing::kNocCommand, {increment}},
        // noc, flags, L1 address, address in the remote node, bytes (unless one packet)
        {"noc_async_read_with_state", &timing::kStatefulNocCommand, {read_with_state}, rereads_own_l1},
        {"noc_async_read_one_packet_with_state", &timing::kStatefulNocCommand, {read_with_state}, rereads_own_l1},
        {"noc_async_write_with_state", &timing::kStatefulNocCommand, {write_with_state}},
        {"noc_async_write_one_packet_with_state", &timing::kStatefulNocCommand, {write_with_state}},
        // noc, and a count
        {"noc_async_read_inc_num_issued", &timing::kFreeCall, {count_reads}},
        {"noc_async_read_barrier", &timing::kPoll, {barrier}},
        {"noc_async_write_barrier", &timing::kPoll, {barrier}},
        {"noc_async_writes_flushed", &timing::kPoll, {barrier}},
        {"noc_async_posted_writes_flushed", &timing::kPoll, {barrier}},
        {"noc_async_atomic_barrier", &timing::kPoll, {barrier}},
        {"noc_async_full_barrier", &timing::kPoll, {barrier}},
        // L1 address, value
        {"noc_semaphore_wait", &timing::kPoll, {wait_for_word}},
        {"noc_semaphore_wait_min", &timing::kPoll, {wait_for_word}},
        {"noc_semaphore_set", &timing::kL1Store, {set_word}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
