// Handlers for reads, writes and atomics.
#include <algorithm>

#include "sim/arch/timing/movement.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/noc_commands.hpp"

namespace tensim::calls {
namespace {

using Use = CommandState::Use;

constexpr size_t kReadBuffer = 1;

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

// A read within one L1 needs no packet, unless it must follow one, or is long enough to hold others up.
bool needs_packet(const NocClient& client, uint32_t bytes) {
    constexpr uint32_t kShort = 512;
    return client.load_in_flight != 0 && (client.to_itself != 0 || bytes > kShort);
}

bool can_defer_read(const Core& core, const Processor& processor, uint32_t bytes) {
    const uint32_t noc = processor.hart.x[riscv::kA0];
    return noc < p150::kNocCount && core.word_waiters == 0 && !needs_packet(processor.nocs[noc], bytes) &&
           core.deferred.room_for_copies(processor.id.risc, noc) != 0;
}

bool reads_own_l1(const Core& core, const Processor& processor) {
    return remote_address_of(processor).node == core.coord &&
           can_defer_read(core, processor, processor.hart.x[riscv::kA0 + 5]);
}

bool rereads_own_l1(const Core& core, const Processor& processor) {
    const uint32_t flags = processor.hart.x[riscv::kA0 + 1];
    const CommandState& state = processor.nocs[processor.hart.x[riscv::kA0] % p150::kNocCount].buffers[kReadBuffer];
    return flags >> abi::kBufferShift == kReadBuffer && state.node == core.coord &&
           can_defer_read(core, processor,
                          (flags & abi::kOnePacket) != 0 ? state.bytes : processor.hart.x[riscv::kA0 + 4]);
}

// A call for any length has a loop over packets, which a constant length folds away.
void charge_for_length(const CallContext& context, const Request& request, uint32_t argument) {
    if (!request.has(abi::kOnePacket) &&
        (context.processor.hart.x[riscv::kA7] >> abi::kCallBits >> argument & 1) != 0) {
        context.processor.hart.time += timing::kRuntimeLength.cycles;
    }
}

void charge_for_busy_buffer(const CallContext& context, CommandState& buffer) {
    Cycles& time = context.processor.hart.time;
    Cycles& busy_until = buffer.busy_until;
    time += time < busy_until ? timing::kPollAgain.cycles : Cycles{};
    busy_until = time + context.call.cost->cycles + timing::kReadBufferBusy.cycles;
}

// This may run ahead of the clock, so it goes by the processor's own time. `copy` lacks only its time.
void copy_locally(const CallContext& context, const Request& request, NocClient& client, const CommandState& buffer,
                  riscv::TimedWrite copy) {
    const noc::Flight flight = noc::loop_back(client.loopback, copy.bytes, context.origin.cycle, client.loopback_delay);
    copy.time = flight.arrived;
    context.core().deferred.add_copy(context.processor.id.risc, context.argument(0), copy);
    context.stall_until(flight.started);
    client.local_reads_landed = client.transactions[buffer.transaction].local_reads_landed = flight.arrived;
    client.count(NocCounter::Reads).issued += request.has(abi::kUncounted) ? 0U : 1U;
    ++client.count(NocCounter::Reads).done;
}

void start_local_read(const CallContext& context, const Request& request) {
    Core& core = context.core();
    CommandState& buffer = buffer_of(context);
    check_and_announce(context, request, core.node);
    for (uint32_t done = 0; done < request.bytes; done += p150::kPacketBytes) {
        copy_locally(context, request, client_of(context), buffer,
                     {{},
                      request.local + done,
                      std::min(request.bytes - done, p150::kPacketBytes),
                      static_cast<uint32_t>(request.remote.offset) + done,
                      context.chip.tag_of(context.origin)});
    }
    remember(buffer, request, context.origin);
    if (core.word_waiters != 0) {
        context.chip.watch_deferred_writes(core.node.index);
    }
}

void announce(const Observers& observers, LocalReads run) {
    run.to = run.from = {~0U, 0};
    for (const LocalReads::Read& read : run.reads) {
        run.to = {std::min(run.to.first, read.to), std::max(run.to.end, read.to + run.first.bytes)};
        run.from = {std::min(run.from.first, read.from), std::max(run.from.end, read.from + run.first.bytes)};
        run.skew |= read.to ^ read.from;
    }
    for (Observer<TransferIssued>* observer : observers.of<TransferIssued>()) {
        observer->on_many(run);
    }
}

bool can_start_run(const CallContext& context, const Request& request) {
    const riscv::Follower* follower = context.processor.follower;
    return context.may_go_on_until.count != 0 && request.bytes - 1 < p150::kPacketBytes &&
           L1::contains(request.remote.offset, request.bytes) && !context.chip.jitter.seeded() &&
           !context.chip.observers.watch<BytesWritten>() && (follower == nullptr || !follower->active);
}

// A kernel that rearranges L1 makes millions of reads that differ only in their addresses. This serves each as
// `start_read` would, runs the processor on to the next, and leaves anything else to the machine.
[[gnu::flatten, gnu::noinline]] void start_run(CallContext& context, const Request& request, uint32_t length_argument) {
    constexpr size_t kLongestRun = 512;
    Processor& processor = context.processor;
    riscv::Hart& hart = processor.hart;
    NocClient& client = client_of(context);
    CommandState& buffer = buffer_of(context);
    const TransferIssued first = event_of(context, request, context.core().node, false);
    remember(buffer, request, context.origin);

    // The registers that must stay as they are.
    const uint32_t keeps_a5 = length_argument == 5 ? ~0U : 0;
    const uint32_t keeps_a4 = request.has(abi::kOnePacket) ? keeps_a5 : ~0U;
    const auto before = hart.x;
    const auto change_in = [&](size_t argument) {
        return hart.x[riscv::kA0 + argument] ^ before[riscv::kA0 + argument];
    };
    const uint32_t highest = p150::kL1Bytes - request.bytes;

    // Any access to L1 stops the interpreter before it has an effect.
    riscv::Bus bus = processor.bus;
    bus.deferred_stores = nullptr;
    const riscv::Limits limits{Cycles{0}, context.may_go_on_until};
    const riscv::Text& text = processor.kernel.image->text;

    const size_t most = std::min(kLongestRun, context.core().deferred.room_for_copies(processor.id.risc, first.noc));
    std::array<LocalReads::Read, kLongestRun> reads;
    size_t count = 0;
    riscv::StopReason reason{};
    for (;;) {
        const uint32_t to = hart.x[riscv::kA0 + 2];
        const uint32_t from = hart.x[riscv::kA0 + 3];
        reads[count++] = {static_cast<uint32_t>((hart.time - first.origin.cycle).count), hart.pc, to, from};
        copy_locally(context, request, client, buffer, {{}, L1Addr{to}, request.bytes, from, 0});
        charge_for_length(context, request, length_argument);
        charge_for_busy_buffer(context, buffer);
        hart.time += context.cost;
        hart.pc += 4;
        reason = riscv::run(hart, text, bus, limits).reason;
        const StackId stack = context.chip.origin_of(processor).stack;
        if (reason != riscv::StopReason::Ecall || count == most || stack != first.origin.stack ||
            (change_in(0) | change_in(1) | (change_in(4) & keeps_a4) | (change_in(5) & keeps_a5) | change_in(7)) != 0 ||
            hart.x[riscv::kA0 + 2] < p150::kKernelConfigBase.offset ||
            std::max(hart.x[riscv::kA0 + 2], hart.x[riscv::kA0 + 3]) > highest) {
            break;
        }
        context.origin.cycle = hart.time;
        context.origin.pc = hart.pc;
    }
    context.went_on =
        reason == riscv::StopReason::TurnOver ? CallContext::WentOn::ToEndOfTurn : CallContext::WentOn::Partway;
    if (context.chip.observers.watch<TransferIssued>()) {
        announce(context.chip.observers, {first, {reads.data(), count}, {}, {}});
    }
}

void start_read(CallContext& context, const Request& request, uint32_t length_argument) {
    check_local(context, Access::Write, request.local, request.bytes);
    if (can_start_run(context, request)) {
        start_run(context, request, length_argument);
        return;
    }
    if (request.remote.node == context.core().coord && !needs_packet(client_of(context), request.bytes)) {
        start_local_read(context, request);
    } else if (has_room(context)) {
        send(context, request);
    } else {
        return;
    }
    charge_for_length(context, request, length_argument);
    charge_for_busy_buffer(context, buffer_of(context));
}

void start_write(const CallContext& context, const Request& request, uint32_t length_argument) {
    check_write_source(context, request);
    if (has_room(context)) {
        send(context, request);
        charge_for_length(context, request, length_argument);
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
        charge_for_length(context, request, 5);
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
