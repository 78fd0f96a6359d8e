// The transfers of one data-movement processor that no barrier has covered yet.
#pragma once

#include "sim/checks/order/transfer.hpp"

namespace tensim::order {

// Parts of one L1, in units of 16 bytes.
class Footprint {
public:
    [[nodiscard]] bool may_overlap(L1Range range) const { return hull_.overlaps(range) && test(hull_.common(range)); }
    void clear();

    void add(L1Range range) {
        if (const uint32_t word = range.first / kWordBytes; is_in_one_word(range) && word < bits_.size()) {
            hull_ = hull_.hull(range);
            bits_[word] |= mask_of(range, word);
        } else {
            add_anywhere(range);
        }
    }

private:
    static constexpr uint32_t kUnit = 16;
    static constexpr uint32_t kWordBytes = 64 * kUnit;

    static bool is_in_one_word(L1Range range) { return range.size() - 1 < kWordBytes - range.first % kWordBytes; }

    // The bits of a word that stand for a range, which reaches into it.
    static uint64_t mask_of(L1Range range, uint32_t word) {
        const uint32_t start = word * kWordBytes;
        const uint32_t first = (std::max(range.first, start) - start) / kUnit;
        const uint32_t last = std::min(range.end - 1 - start, kWordBytes - 1) / kUnit;
        return ~uint64_t{0} << first & ~uint64_t{0} >> (63 - last);
    }

    void add_anywhere(L1Range range);
    [[nodiscard]] bool test(L1Range range) const;

    L1Range hull_;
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
        if (reads_.size() == reads_.capacity()) {
            make_room_for_read();
        }
        reads_.push_back(read);
        index(read);
    }

    void add(const TransferPtr& transfer);

    [[nodiscard]] bool may_land_in(L1Range range) const { return landing_.may_overlap(range); }
    [[nodiscard]] bool may_read_from(L1Range range) const {
        return read_sources_.overlaps(range) || write_sources_.may_overlap(range);
    }

    [[nodiscard]] const std::vector<OpenRead>& reads() const { return reads_; }
    [[nodiscard]] const std::vector<TransferPtr>& unsent() const { return unsent_; }
    [[nodiscard]] const std::vector<TransferPtr>& unanswered() const { return unanswered_; }
    [[nodiscard]] bool has_forgotten() const { return has_forgotten_; }

    // Whether a clock has heard from a receiver that this transfer, or a later one on its way, has arrived.
    [[nodiscard]] bool has_arrived(const Transfer& transfer, const Clock& clock) const;

    void close(const Cover& cover, Epoch now);

private:
    void index(const OpenRead& read) {
        read_nocs_ |= 1U << read.noc;
        landing_.add(read.to);
        read_sources_ = read.node == OpenRead::kOwnL1 ? read_sources_.hull(read.local_source()) : read_sources_;
    }

    void make_room_for_read();
    void index_reads();
    void index_writes();
    void complete_posted_before(const Transfer& answered);

    Footprint landing_;
    L1Range read_sources_;
    Footprint write_sources_;
    std::vector<OpenRead> reads_;
    uint32_t read_nocs_ = 0;  // One bit for each NOC that they use.
    std::vector<TransferPtr> unsent_;
    std::vector<TransferPtr> unanswered_;  // Of the reads, only those from another core's L1.
    std::vector<TransferPtr> posted_;
    bool has_forgotten_ = false;
};

}  // namespace tensim::order
