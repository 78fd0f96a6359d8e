#include "sim/machine/noc_commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/machine/transfers.hpp"

namespace tensim::calls {
namespace {

using Use = CommandState::Use;

Node target_of(const CallContext& context, const Request& request) {
    const std::optional<Node> node = context.chip.memories.grid.node_at(request.remote.node);
    if (!node) {
        throw_bad_target(context.call.name, request.remote, context.chip.memories.grid);
    }
    // tt-metal's kernels do give a rectangle of one core to a plain write.
    if (const NocCoord first = request.remote.first; first != NocCoord{} && first != request.remote.node) {
        context.chip.findings.add(
            {kind::kNocBadTarget,
             fmt::format("{} is given the rectangle from NOC ({},{}) to ({},{}), and reaches only its last corner",
                         context.call.name, first.x, first.y, request.remote.node.x, request.remote.node.y),
             "use the multicast form of the call, or an address from `get_noc_addr`"},
            context.origin);
    }
    if (request.kind == TransferKind::Increment && node->kind == Node::Kind::Dram) {
        throw KernelFault(
            kind::kNocBadTarget,
            fmt::format("{} addresses DRAM bank {}, and atomics work only on L1", context.call.name, node->index),
            "keep semaphores in a worker's L1");
    }
    return *node;
}

std::vector<Node> receivers_of(const CallContext& context, const Request& request) {
    const Grid& grid = context.chip.memories.grid;
    std::vector<Node> receivers;
    for (uint32_t index = 0; index < grid.cores(); ++index) {
        if ((request.has(abi::kLoopback) || index != context.processor.id.core) &&
            noc::covers(request.remote, context.argument(0), noc_coord_of(grid.core_at(index)))) {
            receivers.push_back(context.chip.cores[index].node);
        }
    }
    return receivers;
}

uint32_t channel_of(const Request& request, bool multicast) {
    return (multicast ? abi::kMulticastChannel : abi::kUnicastChannel) ^
           (request.flags & abi::kChannelMask) >> abi::kChannelShift;
}

// Returns how many packets there were.
template <typename Issue>
uint32_t issue_packets(const CallContext& context, const Request& request, const Node& remote, Issue issue) {
    Packet packet{.origin = context.origin,
                  .kind = request.kind,
                  .noc = static_cast<uint8_t>(context.argument(0)),
                  .posted = request.posted,
                  .transaction = buffer_of(context).transaction,
                  .remote = remote,
                  .remote_offset = request.remote.offset,
                  .local = request.local,
                  .value = request.value,
                  .lane = static_cast<uint8_t>(channel_of(request, false) % noc::Fabric::kRequestLanes)};
    uint32_t count = 0;
    for (uint32_t left = request.bytes; left != 0; left -= packet.bytes, ++count) {
        packet.bytes = std::min(left, p150::kPacketBytes);
        issue(packet);
        packet.local = packet.local + packet.bytes;
        packet.remote_offset += packet.bytes;
    }
    return count;
}

void count_issued(NocClient& client, const Request& request, uint32_t packets, uint32_t answers) {
    if (request.has(abi::kUncounted)) {
        return;
    }
    if (request.kind == TransferKind::Read) {
        client.count(NocCounter::Reads).issued += packets;
    } else if (request.kind == TransferKind::Increment) {
        client.count(NocCounter::Atomics).issued += answers;
    } else if (request.has(abi::kPosted)) {
        client.count(NocCounter::PostedWritesSent).issued += packets;
    } else {
        client.count(NocCounter::WritesSent).issued += packets;
        client.count(NocCounter::WritesAcked).issued += packets * answers;
    }
}

}  // namespace

void throw_no_such_noc(const CallContext& context) {
    throw KernelFault(kind::kNocCommand, fmt::format("{} is given NOC {}, and there are only 0 and 1",
                                                     context.call.name, context.argument(0)));
}

void throw_no_such_buffer(const CallContext& context) {
    throw KernelFault(kind::kNocCommand,
                      fmt::format("{} is given command buffer {}, and there are only 0 to {}", context.call.name,
                                  context.argument(1) >> abi::kBufferShift, client_of(context).buffers.size() - 1));
}

CommandState& state_for(const CallContext& context, Use use, bool needs_length) {
    CommandState& state = buffer_of(context);
    if (!state.saved || state.use != use || state.saved->node != state.node ||
        (needs_length && state.saved->bytes != state.bytes)) {
        context.chip.observers.notify(StateLost{context.origin, context.call.id, state, needs_length});
    }
    if (state.use != use) {
        throw KernelFault(kind::kNocCommand, fmt::format("{} has no state to use", context.call.name),
                          "call the matching `set_state` function first");
    }
    return state;
}

Request request_of(const CallContext& context, TransferKind kind) {
    const uint32_t flags = context.argument(1);
    Request request{kind,
                    flags,
                    L1Addr{context.argument(2)},
                    remote_address_of(context.processor),
                    context.argument(5),
                    (flags & abi::kPosted) != 0};
    if (kind == TransferKind::Increment) {
        request.value = std::exchange(request.local.offset, 0);
    }
    return request;
}

bool has_room(const CallContext& context) {
    if (client_of(context).has_room()) {
        return true;
    }
    context.block({Wait::Kind::NocQueue, context.argument(0)});
    return false;
}

void note_unverified(const CallContext& context) {
    context.chip.findings.add(
        {kind::kUnverified,
         Severity::Note,
         fmt::format("{} has not been compared with ttsim, which cannot run it", context.call.name),
         {{context.origin}}});
}

void check_local(const CallContext& context, Access access, L1Addr address, uint32_t bytes) {
    check_range(context.call.name, access, context.core().node, context.chip.memories.grid, address.offset, bytes);
}

void check_word_aligned(const CallContext& context, uint64_t address) {
    if (address % 4 != 0) {
        throw KernelFault(kind::kWildAddress, fmt::format("{} is given address {:#x}, which is not a multiple of 4",
                                                          context.call.name, address));
    }
}

TransferIssued event_of(const CallContext& context, const Request& request, const Node& remote, bool multicast) {
    return {context.origin,
            context.call.id,
            request.kind,
            request.local,
            remote,
            request.remote.offset,
            request.bytes,
            request.has(abi::kOnePacket),
            buffer_of(context).transaction,
            static_cast<uint8_t>(context.argument(0)),
            static_cast<uint8_t>(channel_of(request, multicast)),
            request.posted,
            multicast,
            request.value};
}

void check_and_announce(const CallContext& context, const Request& request, const Node& remote, bool multicast) {
    const uint64_t offset = request.remote.offset;
    if (request.kind == TransferKind::Increment) {
        check_word_aligned(context, offset);
    }
    check_range(context.call.name, request.kind == TransferKind::Read ? Access::Read : Access::Write, remote,
                context.chip.memories.grid, offset, request.bytes);
    if (context.chip.observers.watch<TransferIssued>()) {
        context.chip.observers.notify(event_of(context, request, remote, multicast));
    }
}

// The length register keeps the size of the last packet.
void remember(CommandState& state, const Request& request, const Origin& origin) {
    constexpr std::array kUses{Use::Read, Use::Write, Use::None};  // By `TransferKind`.
    const bool split = request.bytes > p150::kPacketBytes && !request.has(abi::kOnePacket);
    const Use use = kUses[static_cast<size_t>(request.kind)];
    const uint32_t bytes = split ? (request.bytes - 1) % p150::kPacketBytes + 1 : request.bytes;
    if (state.use != use || state.node != request.remote.node || state.bytes != bytes) {
        state.changed_by = origin;
    }
    state.use = use;
    state.posted = request.posted;
    state.channel = static_cast<uint8_t>(request.flags & abi::kChannelMask);
    state.node = request.remote.node;
    state.bytes = bytes;
}

[[gnu::flatten]] void send(const CallContext& context, const Request& request) {
    const Node target = target_of(context, request);
    check_and_announce(context, request, target);
    const uint32_t packets =
        issue_packets(context, request, target, [&](const Packet& packet) { issue(context.chip, packet); });
    count_issued(client_of(context), request, packets, 1);
    remember(buffer_of(context), request, context.origin);
}

void send_to_many(const CallContext& context, const Request& request, uint32_t declared, uint32_t awaited) {
    const std::vector<Node> receivers = receivers_of(context, request);
    context.chip.observers.notify(
        MulticastIssued{context.origin, context.call.id, context.argument(0), request.remote.first, request.remote.node,
                        static_cast<uint32_t>(receivers.size()), declared, request.has(abi::kLoopback)});
    for (const Node& receiver : receivers) {
        check_and_announce(context, request, receiver, true);
    }
    const uint32_t packets = issue_packets(context, request, {}, [&](const Packet& packet) {
        issue_multicast(context.chip, packet, receivers, request.has(abi::kLinked));
    });
    count_issued(client_of(context), request, packets, awaited);
    buffer_of(context).use = Use::None;
    buffer_of(context).changed_by = context.origin;
}

}  // namespace tensim::calls
