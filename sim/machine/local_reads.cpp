#include "sim/machine/local_reads.hpp"

#include <algorithm>

#include "sim/riscv/turn.hpp"

namespace tensim::calls {
namespace {

constexpr size_t kReadBuffer = 1;

bool can_defer_read(const Core& core, const Processor& processor, uint32_t bytes) {
    const uint32_t noc = processor.hart.x[riscv::kA0];
    return noc < p150::kNocCount && core.word_waiters == 0 && !needs_packet(processor.nocs[noc], bytes) &&
           core.deferred.room_for_copies(processor.id.risc, noc) != 0;
}

void count_local_reads(NocClient& client, uint8_t transaction, const Request& request, uint32_t count, Cycles landed) {
    client.local_reads_landed = client.transactions[transaction].local_reads_landed = landed;
    client.count(NocCounter::Reads).issued += request.has(abi::kUncounted) ? 0U : count;
    client.count(NocCounter::Reads).done += count;
}

// Takes the interpreter's calls for as long as they repeat the first, and none has to wait for the port.
class ReadRun {
public:
    static constexpr size_t kLongest = 512;

    ReadRun(const CallContext& context, const Request& request, uint32_t length_argument,
            std::span<LocalReads::Read> room)
        : context_(context),
          costs_(context, request, length_argument),
          call_cost_(context.cost),
          flits_(noc::flit_cycles(request.bytes)),
          began_(context.origin.cycle),
          busy_until_(buffer_of(context).busy_until),
          word_(context.processor.hart.x[riscv::kA7]),
          arguments_(length_argument == 4 && request.has(abi::kOnePacket) ? 4 : length_argument + 1),
          highest_(p150::kL1Bytes - request.bytes),
          stack_changes_(context.processor.hart.stack.changes),
          next_(room.data()),
          end_(room.data() + room.size()) {
        std::copy_n(&context.processor.hart.x[riscv::kA0], first_.size(), first_.begin());
    }

    bool serve(const riscv::Hart& hart, uint32_t pc, Cycles& time) {
        const uint32_t to = hart.x[riscv::kA0 + 2];
        const uint32_t from = hart.x[riscv::kA0 + 3];
        if (!repeats(hart) || next_ == end_ || time < port_free_ || to - kLowest > highest_ - kLowest ||
            from > highest_ || (hart.stack.changes != stack_changes_ && !keeps_stack(context_))) {
            return false;
        }
        *next_++ = {static_cast<uint32_t>((time - began_).count), pc, to, from};
        port_free_ = time + flits_;
        time = costs_.charge(time, busy_until_) + call_cost_;
        return true;
    }

    [[nodiscard]] LocalReads::Read* end() const { return next_; }
    [[nodiscard]] Cycles busy_until() const { return busy_until_; }

private:
    static constexpr uint32_t kLowest = p150::kKernelConfigBase.offset;

    [[nodiscard]] bool repeats(const riscv::Hart& hart) const {
        const uint32_t* arguments = &hart.x[riscv::kA0];
        return ((hart.x[riscv::kA7] ^ word_) | (arguments[0] ^ first_[0]) | (arguments[1] ^ first_[1])) == 0 &&
               (arguments_ == 4 || (arguments[4] == first_[4] && (arguments_ == 5 || arguments[5] == first_[5])));
    }

    [[gnu::noinline]] static bool keeps_stack(const CallContext& context) {
        return context.chip.origin_of(context.processor).stack == context.origin.stack;
    }

    const CallContext& context_;
    ReadCosts costs_;
    Cycles call_cost_;
    Cycles flits_;
    Cycles began_;
    Cycles busy_until_;
    Cycles port_free_;
    uint32_t word_;
    uint32_t arguments_;  // How many the call uses.
    std::array<uint32_t, 6> first_{};
    uint32_t highest_;
    uint32_t stack_changes_;
    LocalReads::Read* next_;
    LocalReads::Read* end_;
};

// Any access to L1 stops the interpreter before it has an effect.
[[gnu::flatten, gnu::noinline]] std::span<LocalReads::Read> run_on(CallContext& context, const Request& request,
                                                                   uint32_t length_argument,
                                                                   std::span<LocalReads::Read> room) {
    Processor& processor = context.processor;
    riscv::Bus bus = processor.bus;
    bus.deferred_stores = nullptr;
    CommandState& buffer = buffer_of(context);
    ReadRun run(context, request, length_argument, room);
    const riscv::Stop stop = riscv::Turn<false, ReadRun>(processor.hart, processor.kernel.image->text, bus,
                                                         {Cycles{0}, context.may_go_on_until}, run)
                                 .run();
    buffer.busy_until = run.busy_until();
    const bool turn_over = stop.reason == riscv::StopReason::TurnOver;
    context.went_on = turn_over ? CallContext::WentOn::ToEndOfTurn : CallContext::WentOn::Partway;
    return {room.data(), run.end()};
}

// The registers no longer hold the call's arguments. No read has waited for the port, so each takes as long.
void queue_copies(const CallContext& context, const Request& request, const LocalReads& run) {
    NocClient& client = context.processor.nocs[run.first.noc];
    const Cycles last = run.first.origin.cycle + Cycles{run.reads.back().delay};
    const Cycles landed = noc::loop_back(client.loopback, request.bytes, last, client.loopback_delay).arrived;
    const auto copy_of = [first = landed - Cycles{run.reads.back().delay},
                          bytes = request.bytes](LocalReads::Read read) {
        return riscv::TimedWrite{first + Cycles{read.delay}, {read.to}, bytes, read.from, 0};
    };
    context.core().deferred.add_copies(context.processor.id.risc, run.first.noc, run.reads, copy_of);
    count_local_reads(client, run.first.transaction, request, static_cast<uint32_t>(run.reads.size()), landed);
}

void announce_run(const Observers& observers, LocalReads run) {
    L1Range to{~0U, 0};
    L1Range from{~0U, 0};
    uint32_t skew = 0;
    for (const LocalReads::Read read : run.reads) {
        to = {std::min(to.first, read.to), std::max(to.end, read.to)};
        from = {std::min(from.first, read.from), std::max(from.end, read.from)};
        skew |= read.to ^ read.from;
    }
    run.to = {to.first, to.end + run.first.bytes};
    run.from = {from.first, from.end + run.first.bytes};
    run.skew = skew;
    for (Observer<TransferIssued>* observer : observers.of<TransferIssued>()) {
        observer->on_many(run);
    }
}

bool can_start_run(const CallContext& context, const Request& request) {
    return context.may_go_on_until.count != 0 && request.bytes - 1 < p150::kPacketBytes &&
           L1::contains(request.remote.offset, request.bytes) && !context.chip.jitter.seeded() &&
           client_of(context).loopback.free_at() <= context.origin.cycle &&
           !context.chip.observers.watch<BytesWritten>() && !context.processor.hart.followed;
}

}  // namespace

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

// This may run ahead of the clock, so it goes by the processor's own time.
void start_local_read(const CallContext& context, const Request& request) {
    Core& core = context.core();
    NocClient& client = client_of(context);
    check_and_announce(context, request, core.node);
    for (uint32_t done = 0; done < request.bytes; done += p150::kPacketBytes) {
        const uint32_t bytes = std::min(request.bytes - done, p150::kPacketBytes);
        const noc::Flight flight = noc::loop_back(client.loopback, bytes, context.origin.cycle, client.loopback_delay);
        core.deferred.add_copy(
            context.processor.id.risc, context.argument(0),
            {flight.arrived, request.local + done, bytes, static_cast<uint32_t>(request.remote.offset) + done,
             context.chip.tag_of(context.origin)});
        context.stall_until(flight.started);
        count_local_reads(client, buffer_of(context).transaction, request, 1, flight.arrived);
    }
    remember(buffer_of(context), request, context.origin);
    if (core.word_waiters != 0) {
        context.chip.watch_deferred_writes(core.node.index);
    }
}

bool starts_run_of_reads(CallContext& context, const Request& request, uint32_t length_argument) {
    if (!can_start_run(context, request)) {
        return false;
    }
    const TransferIssued first = event_of(context, request, context.core().node, false);
    remember(buffer_of(context), request, context.origin);
    std::array<LocalReads::Read, ReadRun::kLongest> room;
    const size_t most =
        std::min(room.size(), context.core().deferred.room_for_copies(context.processor.id.risc, first.noc));
    const LocalReads run{first, run_on(context, request, length_argument, std::span(room).first(most)), {}, {}};
    queue_copies(context, request, run);
    context.origin = run.event_of(run.reads.back()).origin;
    if (context.chip.observers.watch<TransferIssued>()) {
        announce_run(context.chip.observers, run);
    }
    return true;
}

}  // namespace tensim::calls
