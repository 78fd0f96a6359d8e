#include "sim/checks/order/open_transfers.hpp"

#include "sim/machine/processor.hpp"

namespace tensim::order {
namespace {

constexpr size_t kMostReads = 2048;
constexpr size_t kMostTransfers = 512;

bool forget_older(std::vector<TransferPtr>& transfers) {
    if (transfers.size() < kMostTransfers) {
        return false;
    }
    for (const TransferPtr& transfer : std::span(transfers).first(kMostTransfers / 2)) {
        transfer->sent = transfer->done = transfer->issued;
    }
    transfers.erase(transfers.begin(), transfers.begin() + kMostTransfers / 2);
    return true;
}

}  // namespace

void Footprint::add_anywhere(L1Range range) {
    if (range.empty()) {
        return;
    }
    if (bits_.size() * kWordBytes < range.end) {
        bits_.resize(range.end / kWordBytes + 1);
    }
    hull_ = hull_.hull(range);
    for (uint32_t word = range.first / kWordBytes; word * kWordBytes < range.end; ++word) {
        bits_[word] |= mask_of(range, word);
    }
}

bool Footprint::test(L1Range range) const {
    for (uint32_t word = range.first / kWordBytes; word * kWordBytes < range.end; ++word) {
        if ((bits_[word] & mask_of(range, word)) != 0) {
            return true;
        }
    }
    return false;
}

void Footprint::clear() {
    if (!hull_.empty()) {
        std::fill(bits_.begin() + hull_.first / kWordBytes, bits_.begin() + (hull_.end - 1) / kWordBytes + 1, 0);
    }
    hull_ = {};
}

// Reads and writes share the counter of a transaction id.
Cover::Cover(const OrderingEdge& edge) : noc(edge.index), counters(edge.amount) {
    if (edge.channel != OrderingEdge::Channel::NocBarrier) {
        transaction = edge.amount;
        counters = edge.channel == OrderingEdge::Channel::Transaction
                       ? bit_of(NocCounter::Reads) | bit_of(NocCounter::WritesAcked) | bit_of(NocCounter::Atomics)
                       : bit_of(NocCounter::WritesSent) | bit_of(NocCounter::PostedWritesSent);
    }
}

bool Cover::completes(const TransferIssued& call) const {
    constexpr std::array kCounters{NocCounter::Reads, NocCounter::WritesAcked, NocCounter::Atomics};
    return includes(call.noc, call.transaction) && !call.posted &&
           (counters & bit_of(kCounters[static_cast<size_t>(call.kind)])) != 0;
}

bool Cover::flushes(const TransferIssued& call) const {
    const NocCounter counter = call.posted ? NocCounter::PostedWritesSent : NocCounter::WritesSent;
    return completes(call) || (includes(call.noc, call.transaction) && (counters & bit_of(counter)) != 0);
}

// Growing in small steps would touch twice the memory.
void OpenTransfers::make_room_for_read() {
    constexpr size_t kFewReads = 32;
    reads_.reserve(reads_.size() < kFewReads ? kFewReads : kMostReads);
    if (reads_.size() >= kMostReads) {
        reads_.erase(reads_.begin(), reads_.begin() + kMostReads / 2);
        has_forgotten_ = true;
        index_reads();
    }
}

void OpenTransfers::add(const TransferPtr& transfer) {
    has_forgotten_ = forget_older(unanswered_) || has_forgotten_;
    unanswered_.push_back(transfer);
    if (transfer->call.posted && !transfer->call.multicast) {
        forget_older(posted_);
        posted_.push_back(transfer);
    }
    // An inline write passes through a word of the firmware's, and flushes by itself.
    if (transfer->call.kind == TransferKind::Write && transfer->call.local >= p150::kKernelConfigBase) {
        if (forget_older(unsent_)) {
            index_writes();
        }
        unsent_.push_back(transfer);
        write_sources_.add(transfer->local());
    }
}

void OpenTransfers::index_reads() {
    landing_.clear();
    read_sources_ = {};
    read_nocs_ = 0;
    for (const OpenRead& read : reads_) {
        index(read);
    }
}

void OpenTransfers::index_writes() {
    write_sources_.clear();
    for (const TransferPtr& transfer : unsent_) {
        write_sources_.add(transfer->local());
    }
}

bool OpenTransfers::has_arrived(const Transfer& transfer, const Clock& clock) const {
    const auto is_heard = [&](const Transfer& arrived) {
        return std::ranges::any_of(arrived.witnesses, [&](const Transfer::Witness& witness) {
            const bool is_receiver = transfer.call.multicast || (transfer.call.remote.kind == Node::Kind::Worker &&
                                                                 transfer.call.remote.index == witness.agent.core);
            return is_receiver && clock.knows(witness.agent, witness.epoch);
        });
    };
    return is_heard(transfer) || std::ranges::any_of(unanswered_, [&](const TransferPtr& later) {
               return later->issued > transfer.issued && later->travels_with(transfer) && is_heard(*later);
           });
}

// A posted write is never answered, but it cannot be overtaken by a write that is.
void OpenTransfers::complete_posted_before(const Transfer& answered) {
    std::erase_if(posted_, [&](const TransferPtr& posted) {
        const Node& receiver = posted->call.remote;
        if (posted->issued < answered.issued && posted->travels_with(answered) &&
            receiver.kind == answered.call.remote.kind && receiver.index == answered.call.remote.index) {
            posted->done = answered.done;
        }
        return posted->done != kNotYet;
    });
}

void OpenTransfers::close(const Cover& cover, Epoch now) {
    if ((cover.counters & bit_of(NocCounter::Reads)) != 0 && !reads_.empty()) {
        if (!cover.transaction && read_nocs_ == 1U << cover.noc) {
            reads_.clear();
        }
        std::erase_if(reads_, [&](const OpenRead& read) { return cover.includes(read.noc, read.transaction); });
        index_reads();
    }
    const size_t flushed = std::erase_if(unsent_, [&](const TransferPtr& transfer) {
        transfer->sent = cover.flushes(transfer->call) ? std::min(transfer->sent, now) : transfer->sent;
        return transfer->sent != kNotYet;
    });
    if (flushed != 0) {
        index_writes();
    }
    // A loop of flushes would otherwise go through the same writes each time.
    if (cover.counters != bit_of(NocCounter::WritesSent)) {
        std::erase_if(unanswered_, [&](const TransferPtr& transfer) {
            transfer->done = cover.completes(transfer->call) ? now : transfer->done;
            if (transfer->done != kNotYet) {
                complete_posted_before(*transfer);
            }
            return transfer->done != kNotYet || (transfer->call.posted && cover.flushes(transfer->call));
        });
    }
}

}  // namespace tensim::order
