// read-not-landed, source-reused, signal-before-data, exit-in-flight, sem-race and stale-poll.
//
// Each is judged by what barriers and handshakes have ordered, and never by when the data happened to arrive.
#pragma once

#include "sim/checks/data/data_check.hpp"
#include "sim/checks/order/shared_dram.hpp"
#include "sim/checks/order/words.hpp"

namespace tensim::order {

class RaceCheck {
public:
    RaceCheck(Findings& findings, Memories& memories, const ProgramLaunch& launch, const BufferMap& buffers,
              undefined::DataCheck& data);

    void on(const MulticastIssued& /*event*/) { multicast_.reset(); }
    void on(const TransferIssued& event);
    void on(const OrderingEdge& event);
    void on_pages(const OrderingEdge& event);
    void on(const L1Accessed& event);
    void on(const KernelEnded& event);
    void on(const TileOpIssued& event, const tensix::Stored& tile, Touch::How how);

    // Returns false, having done nothing, if any of the reads may race.
    bool take_if_quiet(const LocalReads& run);

    // Gives the warnings that would only distract from an error.
    void finish();

private:
    struct Core {
        Core(uint8_t index, Order& order, Reports& reports, Findings& findings)
            : l1(index, order, reports), words(index, order, l1, findings) {}

        // False for nearly every access, and quick.
        [[nodiscard]] bool may_conflict(Agent agent, L1Range range, bool writes) const {
            return open[0].may_land_in(range) || open[1].may_land_in(range) || may_be_in_use(agent, range, writes);
        }

        // By anything but a read that lands there.
        [[nodiscard]] bool may_be_in_use(Agent agent, L1Range range, bool writes) const {
            return (writes &&
                    (open[0].may_read_from(range) || open[1].may_read_from(range) || words.may_be_in(range))) ||
                   (l1.has_claims() && l1.may_conflict(agent, range, writes));
        }

        std::array<OpenTransfers, 2> open;  // Of BRISC and NCRISC.
        std::array<bool, 2> reads_words{};  // Whether any of those reads another core's semaphore.
        SharedL1 l1;
        Words words;
    };

    // `read` is the read that makes the touch, and `word` what a store of one word puts there.
    struct Detail {
        const OpenRead* read = nullptr;
        std::optional<uint32_t> word{};
        bool is_signal = false;
    };

    [[gnu::noinline]] void touch(uint32_t core, const Touch& touch, const Detail& detail);
    void check_landing(uint32_t core, OpenTransfers& open, const Touch& touch, const OpenRead* by);
    void check_sources(uint32_t core, OpenTransfers& open, const Touch& touch, std::optional<uint32_t> word);

    void start_read(const TransferIssued& event);
    void read_remote(const TransferIssued& event);
    TransferPtr start_write(const TransferIssued& event);
    [[gnu::noinline]] void write_l1(const TransferIssued& event, const TransferPtr& transfer);
    [[gnu::noinline]] void take_remote_words(Agent agent);
    void close(const OrderingEdge& event);
    void hand_over(const OrderingEdge& event);

    void load_words(const L1Accessed& event);
    void check_accesses(const L1Accessed& event, L1Range hull, bool stores);
    void log_accesses(const L1Accessed& event);
    [[gnu::noinline]] void store_words(const L1Accessed& event);

    Findings& findings_;
    Memories& memories_;
    const BufferMap& buffers_;
    undefined::DataCheck& data_;
    Order order_;
    Reports reports_;
    SharedDram dram_;
    std::vector<std::unique_ptr<Core>> cores_;
    TransferPtr multicast_;  // It comes once for each receiver.
    std::vector<Finding> warnings_;
};

}  // namespace tensim::order
