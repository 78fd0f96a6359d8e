// The transfers of one data-movement processor that no barrier has covered yet.
#pragma once

#include "sim/checks/order/transfer.hpp"

namespace tensim::order {

// Parts of one L1. It is usually one piece, and otherwise kept in units of 16 bytes.
class Footprint {
public:
    [[nodiscard]] bool may_overlap(L1Range range) const {
        return hull_.overlaps(range) && (!scattered_ || test(hull_.common(range)));
    }

    void clear();

    void add(L1Range range) {
        if (!scattered_ && (hull_.empty() || (range.first <= hull_.end && hull_.first <= range.end))) {
            hull_ = hull_.hull(range);
        } else {
            add_apart(range);
        }
    }

private:
    static constexpr uint32_t kUnit = 16;
    static constexpr uint32_t kWordBytes = 64 * kUnit;

    // The bits of a word that stand for a range, which reaches into it.
    static uint64_t mask_of(L1Range range, uint32_t word) {
        const uint32_t start = word * kWordBytes;
        const uint32_t first = (std::max(range.first, start) - start) / kUnit;
        const uint32_t last = std::min(range.end - 1 - start, kWordBytes - 1) / kUnit;
        return ~uint64_t{0} << first & ~uint64_t{0} >> (63 - last);
    }

    [[gnu::noinline]] void add_apart(L1Range range);
    void mark(L1Range range);
    [[nodiscard, gnu::noinline]] bool test(L1Range range) const;

    L1Range hull_;
    bool scattered_ = false;
    std::vector<uint64_t> bits_;
};

// There can be a million of these, so it is kept small and is not shared.
struct OpenRead {
    static constexpr uint8_t kOwnL1 = 255;

    [[nodiscard]] L1Range local_source() const { return node == kOwnL1 ? range_at({from}, to.size()) : L1Range{}; }

    Origin origin;
    L1Range to;
    uint32_t from;
    abi::Call call;
    Epoch issued;
    uint8_t noc;
    uint8_t transaction;
    uint8_t node;  // A number for the source's memory.
};

OpenRead open_read_of(const TransferIssued& event, Epoch now);

// What a barrier or a flush waits for.
struct Cover {
    explicit Cover(const OrderingEdge& edge);

    [[nodiscard]] bool includes(uint8_t on_noc, uint8_t id) const {
        return on_noc == noc && (!transaction || *transaction == id);
    }

    [[nodiscard]] bool completes(const TransferIssued& call) const;
    [[nodiscard]] bool flushes(const TransferIssued& call) const;

    uint32_t noc;
    uint32_t counters;
    std::optional<uint32_t> transaction;
};

// Past 2,048 reads or 512 other transfers, the older half is taken to be complete.
class OpenTransfers {
public:
    void add(const OpenRead& read) {
        if (reads_.size() == reads_.capacity() || open_reads() == kMostReads) {
            make_room_for_read();
        }
        reads_.push_back(read);
        index(read);
    }

    void add(const TransferPtr& transfer);

    // Local reads are kept as they came, and spelt out only if something comes near them. Those on one NOC land in
    // order, so they may overlap each other.
    [[nodiscard]] bool can_take(const LocalReads& run) const {
        return open_reads() + run.reads.size() <= kMostReads && !landing_.may_overlap(run.to) &&
               (runs_.empty() || runs_.front().first.noc == run.first.noc);
    }
    void add(const LocalReads& run, Epoch now);

    [[nodiscard]] bool may_land_in(L1Range range) const {
        return landing_.may_overlap(range) || run_targets_.overlaps(range);
    }
    [[nodiscard]] bool may_read_from(L1Range range) const {
        return read_sources_.overlaps(range) || write_sources_.may_overlap(range);
    }

    const std::vector<OpenRead>& reads();

    // The oldest of them first.
    template <typename Visit>
    void visit_latest_reads(size_t count, Visit visit) const {
        if (runs_.empty()) {
            std::ranges::for_each(std::span(reads_).last(std::min(count, reads_.size())), visit);
        } else {
            std::ranges::for_each(latest_reads(count), visit);
        }
    }

    [[nodiscard]] const std::vector<TransferPtr>& unsent() const { return unsent_; }
    [[nodiscard]] const std::vector<TransferPtr>& unanswered() const { return unanswered_; }
    [[nodiscard]] bool has_forgotten() const { return has_forgotten_; }

    // Whether a clock has heard from a receiver that this transfer, or a later one on its way, has arrived.
    [[nodiscard]] bool has_arrived(const Transfer& transfer, const Clock& clock) const;

    void close(const Cover& cover, Epoch now);

private:
    static constexpr size_t kMostReads = 2048;

    struct Run {
        [[nodiscard]] OpenRead spell(const LocalReads::Read& read) const;

        OpenRead first;
        size_t after;  // So many of `reads_` came before it.
        size_t begin;  // In `run_reads_`.
    };

    [[nodiscard]] size_t open_reads() const { return reads_.size() + run_reads_.size(); }
    [[nodiscard, gnu::noinline]] std::vector<OpenRead> latest_reads(size_t count) const;
    void forget_runs();

    void index(const OpenRead& read) {
        read_nocs_ |= 1U << read.noc;
        landing_.add(read.to);
        read_sources_ = read.node == OpenRead::kOwnL1 ? read_sources_.hull(read.local_source()) : read_sources_;
    }

    [[gnu::noinline]] void make_room_for_read();
    void index_reads();
    void index_writes();
    void complete_posted_before(const Transfer& answered);

    Footprint landing_;
    L1Range run_targets_;
    L1Range read_sources_;
    Footprint write_sources_;
    std::vector<OpenRead> reads_;
    std::vector<Run> runs_;
    std::vector<LocalReads::Read> run_reads_;
    uint32_t read_nocs_ = 0;  // One bit for each NOC that they use.
    std::vector<TransferPtr> unsent_;
    std::vector<TransferPtr> unanswered_;  // Of the reads, only those from another core's L1.
    std::vector<TransferPtr> posted_;
    bool has_forgotten_ = false;
};

}  // namespace tensim::order
