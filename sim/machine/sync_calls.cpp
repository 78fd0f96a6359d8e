// Handlers for barriers, transaction ids and the local side of semaphores.
#include <fmt/format.h>

#include "sim/arch/timing/movement.hpp"
#include "sim/arch/timing/processor.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/noc_commands.hpp"

namespace tensim::calls {
namespace {

using Side = OrderingEdge::Side;
using Channel = OrderingEdge::Channel;

void count_reads(CallContext& context) { client_of(context).count(NocCounter::Reads).issued += context.argument(1); }

Cycles local_reads_end(const NocClient& client, uint32_t counters) {
    return (counters & bit_of(NocCounter::Reads)) != 0 ? client.local_reads_landed : Cycles{};
}

void wait_for_counters(const CallContext& context, uint32_t counters) {
    if (!client_of(context).settled(counters)) {
        context.block({Wait::Kind::Barrier, context.argument(0), counters});
        return;
    }
    context.stall_until(local_reads_end(client_of(context), counters));
    context.emit_edge(Side::Acquire, Channel::NocBarrier, context.argument(0), counters);
}

template <NocCounter kCounter>
void barrier(CallContext& context) {
    wait_for_counters(context, bit_of(kCounter));
}

// A processor that is going to wait may as well start ahead of the clock.
template <NocCounter kCounter>
bool must_wait(const Core& /*core*/, const Processor& processor) {
    const uint32_t noc = processor.hart.x[riscv::kA0];
    return noc < p150::kNocCount && !processor.nocs[noc].settled(bit_of(kCounter));
}

void full_barrier(CallContext& context) { wait_for_counters(context, (1U << kNocCounters) - 1); }

template <NocCounter kCounter>
void poll_counter(CallContext& context) {
    const NocClient& client = client_of(context);
    const bool done = client.settled(bit_of(kCounter)) && local_reads_end(client, bit_of(kCounter)) <= context.chip.now;
    if (done) {
        context.emit_edge(Side::Acquire, Channel::NocBarrier, context.argument(0), bit_of(kCounter));
    }
    context.set_result(done ? 1 : 0);
}

Transaction& transaction_at(const CallContext& context, uint32_t id) {
    auto& transactions = client_of(context).transactions;
    if (id >= transactions.size()) {
        throw KernelFault(kind::kNocCommand, fmt::format("{} is given transaction id {}, and there are only 0 to {}",
                                                         context.call.name, id, transactions.size() - 1));
    }
    return transactions[id];
}

void set_transaction(CallContext& context) {
    transaction_at(context, context.argument(2));
    buffer_of(context).transaction = static_cast<uint8_t>(context.argument(2));
}

// Reads and writes share one counter for each id, so either barrier waits for both.
void wait_for_answers(CallContext& context) {
    const Transaction& transaction = transaction_at(context, context.argument(1));
    if (transaction.unanswered != 0) {
        context.block({Wait::Kind::Transaction, context.argument(0), context.argument(1)});
        return;
    }
    context.stall_until(transaction.local_reads_landed);
    context.emit_edge(Side::Acquire, Channel::Transaction, context.argument(0), context.argument(1));
}

void wait_until_sent(CallContext& context) {
    if (transaction_at(context, context.argument(1)).unsent != 0) {
        context.block({Wait::Kind::Transaction, context.argument(0), context.argument(1)});
        return;
    }
    context.emit_edge(Side::Acquire, Channel::TransactionSent, context.argument(0), context.argument(1));
}

void poll_answers(CallContext& context) {
    const Transaction& transaction = transaction_at(context, context.argument(1));
    const bool done = transaction.unanswered == 0 && transaction.local_reads_landed <= context.chip.now;
    if (done) {
        context.emit_edge(Side::Acquire, Channel::Transaction, context.argument(0), context.argument(1));
    }
    context.set_result(done ? 1 : 0);
}

void poll_sent(CallContext& context) {
    const bool sent = transaction_at(context, context.argument(1)).unsent == 0;
    if (sent) {
        context.emit_edge(Side::Acquire, Channel::TransactionSent, context.argument(0), context.argument(1));
    }
    context.set_result(sent ? 1 : 0);
}

void reset_transactions(CallContext& context) {
    uint32_t mask = context.argument(1);
    for (Transaction& transaction : client_of(context).transactions) {
        transaction.unanswered = (mask & 1) != 0 ? 0 : transaction.unanswered;
        mask >>= 1;
    }
    note_unverified(context);
}

L1Addr word_argument(const CallContext& context, Access access) {
    const L1Addr address{context.argument(0)};
    check_local(context, access, address, 4);
    check_word_aligned(context, address.offset);
    return address;
}

template <Wait::Kind kKind>
void wait_for_word(CallContext& context) {
    const L1Addr address = word_argument(context, Access::Read);
    const uint32_t wanted = context.argument(1);
    context.require_real(address, 4);
    const uint32_t value = context.l1().word(address);
    constexpr bool kExact = kKind == Wait::Kind::WordEquals;
    if (kExact ? value != wanted : value < wanted) {
        if (kExact) {
            context.emit_edge(Side::Acquire, Channel::WordAwaited, address.offset, wanted);
        }
        context.block({kKind, address.offset, wanted, value});
        return;
    }
    context.emit_edge(Side::Acquire, kExact ? Channel::WordEquals : Channel::Word, address.offset, wanted);
}

void set_word(CallContext& context) {
    const L1Addr address = word_argument(context, Access::Write);
    context.l1().set_word(address, context.argument(1));
    context.chip.observers.notify(
        BytesWritten{context.origin, BytesWritten::Cause::Store, address_in(context.core().node, address.offset), 4});
    context.emit_edge(Side::Release, Channel::Word, address.offset, context.argument(1));
    context.chip.l1_changed(context.processor.id.core, address, 4);
}

}  // namespace

std::span<const ApiCall> sync_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        // noc, and a count
        {"noc_async_read_inc_num_issued", &timing::kFreeCall, {count_reads}},
        {"noc_async_read_barrier", &timing::kPoll, {barrier<NocCounter::Reads>}, must_wait<NocCounter::Reads>},
        {"noc_async_write_barrier", &timing::kPoll, {barrier<NocCounter::WritesAcked>}, must_wait<NocCounter::WritesAcked>},
        {"noc_async_writes_flushed", &timing::kPoll, {barrier<NocCounter::WritesSent>}, must_wait<NocCounter::WritesSent>},
        {"noc_async_posted_writes_flushed", &timing::kPoll, {barrier<NocCounter::PostedWritesSent>}, must_wait<NocCounter::PostedWritesSent>},
        {"noc_async_atomic_barrier", &timing::kPoll, {barrier<NocCounter::Atomics>}, must_wait<NocCounter::Atomics>},
        {"noc_async_full_barrier", &timing::kPoll, {full_barrier}},
        {"ncrisc_noc_reads_flushed", &timing::kPoll, {poll_counter<NocCounter::Reads>}},
        {"ncrisc_noc_nonposted_writes_flushed", &timing::kPoll, {poll_counter<NocCounter::WritesAcked>}},
        {"ncrisc_noc_nonposted_writes_sent", &timing::kPoll, {poll_counter<NocCounter::WritesSent>}},
        {"ncrisc_noc_posted_writes_sent", &timing::kPoll, {poll_counter<NocCounter::PostedWritesSent>}},
        {"ncrisc_noc_nonposted_atomics_flushed", &timing::kPoll, {poll_counter<NocCounter::Atomics>}},
        // noc, command buffer, id
        {"noc_async_read_set_trid", &timing::kPoll, {set_transaction}, always},
        {"noc_async_write_set_trid", &timing::kPoll, {set_transaction}, always},
        // noc, and an id or a mask of them
        {"noc_async_read_barrier_with_trid", &timing::kPoll, {wait_for_answers}},
        {"noc_async_write_barrier_with_trid", &timing::kPoll, {wait_for_answers}},
        {"noc_async_write_flushed_with_trid", &timing::kPoll, {wait_until_sent}},
        {"ncrisc_noc_read_with_transaction_id_flushed", &timing::kPoll, {poll_answers}},
        {"ncrisc_noc_nonposted_write_with_transaction_id_flushed", &timing::kPoll, {poll_answers}},
        {"ncrisc_noc_nonposted_write_with_transaction_id_sent", &timing::kPoll, {poll_sent}},
        {"reset_noc_trid_barrier_counter", &timing::kL1Store, {reset_transactions}},
        // L1 address, value
        {"noc_semaphore_wait", &timing::kPoll, {wait_for_word<Wait::Kind::WordEquals>}},
        {"noc_semaphore_wait_min", &timing::kPoll, {wait_for_word<Wait::Kind::WordAtLeast>}},
        {"noc_semaphore_set", &timing::kL1Store, {set_word}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
