#include "sim/checks/order/open_transfers.hpp"

#include <utility>

#include "sim/machine/processor.hpp"

namespace tensim::order {
namespace {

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

void Footprint::add_apart(L1Range range) {
    if (!range.empty()) {
        if (!std::exchange(scattered_, true)) {
            mark(hull_);
        }
        mark(range);
    }
}

void Footprint::mark(L1Range range) {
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
    if (std::exchange(scattered_, false)) {
        std::fill(bits_.begin() + hull_.first / kWordBytes, bits_.begin() + (hull_.end - 1) / kWordBytes + 1, 0);
    }
    hull_ = {};
}

OpenRead open_read_of(const TransferIssued& event, Epoch now) {
    const Node& node = event.remote;
    const bool in_l1 = node.kind == Node::Kind::Worker;
    const auto number = static_cast<uint8_t>(node.index + (in_l1 ? p150::kDramBanks : 0));
    return {event.origin,
            range_at(event.local, event.bytes),
            static_cast<uint32_t>(event.remote_offset),
            event.call,
            now,
            event.noc,
            event.transaction,
            in_l1 && node.index == event.origin.processor.core ? OpenRead::kOwnL1 : number};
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

OpenRead OpenTransfers::Run::spell(const LocalReads::Read& read) const {
    OpenRead spelt = first;
    spelt.origin.cycle += Cycles{read.delay};
    spelt.origin.pc = read.pc;
    spelt.to = range_at({read.to}, first.to.size());
    spelt.from = read.from;
    return spelt;
}

void OpenTransfers::add(const LocalReads& run, Epoch now) {
    runs_.push_back({open_read_of(run.first, now), reads_.size(), run_reads_.size()});
    run_reads_.insert(run_reads_.end(), run.reads.begin(), run.reads.end());
    run_targets_ = run_targets_.hull(run.to);
    read_sources_ = read_sources_.hull(run.from);
    read_nocs_ |= 1U << run.first.noc;
}

std::vector<OpenRead> OpenTransfers::latest_reads(size_t count) const {
    std::vector<OpenRead> room(std::min(count, open_reads()));
    size_t plain = reads_.size();
    size_t in_runs = run_reads_.size();
    auto run = runs_.rbegin();
    for (size_t place = room.size(); place-- > 0;) {
        if (run == runs_.rend() || plain > run->after) {
            room[place] = reads_[--plain];
        } else {
            room[place] = run->spell(run_reads_[--in_runs]);
            run += in_runs == run->begin ? 1 : 0;
        }
    }
    return room;
}

void OpenTransfers::forget_runs() {
    runs_.clear();
    run_reads_.clear();
    run_targets_ = {};
}

const std::vector<OpenRead>& OpenTransfers::reads() {
    if (!runs_.empty()) {
        const size_t before = runs_.front().after;
        const std::vector<OpenRead> later = latest_reads(open_reads() - before);
        reads_.resize(before);
        reads_.insert(reads_.end(), later.begin(), later.end());
        forget_runs();
        std::ranges::for_each(later, [this](const OpenRead& read) { index(read); });
    }
    return reads_;
}

// Growing in small steps would touch twice the memory.
void OpenTransfers::make_room_for_read() {
    constexpr size_t kFewReads = 32;
    reads_.reserve(reads_.size() < kFewReads ? kFewReads : kMostReads);
    if (open_reads() >= kMostReads) {
        reads();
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
    if ((cover.counters & bit_of(NocCounter::Reads)) != 0 && open_reads() != 0) {
        if (!cover.transaction && read_nocs_ == 1U << cover.noc) {
            reads_.clear();
            forget_runs();
        } else {
            reads();
            std::erase_if(reads_, [&](const OpenRead& read) { return cover.includes(read.noc, read.transaction); });
        }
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
