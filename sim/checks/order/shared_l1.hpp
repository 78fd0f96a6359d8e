// What agents have lately done to one L1, against which a transfer from outside or a use of its data is judged.
#pragma once

#include "sim/checks/order/reports.hpp"

namespace tensim::order {

// It keeps only the latest accesses, so it may miss a race between two that lie very far apart.
class SharedL1 {
public:
    SharedL1(uint8_t core, Order& order, Reports& reports) : core_(core), order_(order), reports_(reports) {}

    // A write to this L1, or another core's read of it. `counted` says that a semaphore takes care of its signal.
    void claim(const TransferPtr& transfer, const Touch& touch, bool counted);

    // A transfer of this core's own, whose barrier came only after a signal.
    void claim_closed(const TransferPtr& transfer, L1Range range, bool writes);

    // An access by one of this core's agents.
    void log(const Touch& touch, Epoch epoch);

    [[nodiscard]] bool has_claims() const { return !claims_.empty() || !closed_.empty(); }
    [[nodiscard]] bool may_conflict(Agent agent, L1Range range, bool writes) const;
    void check(const Touch& touch);

    // The agent has seen `signal` arrive, and so the writes that went before it.
    void witness(Agent agent, const Transfer& signal);

    // The agent polls a word, and takes it from any write that may have brought it. Returns the last of those.
    const Transfer* take_word(Agent agent, L1Range word);

    // A load of what another processor of the core has stored may be a handshake of their own.
    void take_stores(Agent agent, L1Range loaded);

private:
    struct Claim {
        struct Witness {
            Epoch epoch = kNotYet;
            bool by_habit = false;
        };

        L1Range range;
        bool writes;
        bool counted;
        TransferPtr transfer;
        std::array<Witness, kAgentsPerCore> witnesses{};
    };

    struct Logged {
        Touch touch;
        Epoch epoch = 0;
    };

    struct Log {
        static constexpr size_t kSize = 32;

        // Newest first, as far as the clock does not know them.
        template <typename Visit>
        void for_each_unknown(Epoch known, Visit visit) const {
            for (size_t age = 1; age <= std::min(count, kSize) && entries[(count - age) % kSize].epoch > known; ++age) {
                visit(entries[(count - age) % kSize].touch);
            }
        }

        size_t count = 0;
        Epoch last_store = 0;
        std::array<Logged, kSize> entries{};
    };

    enum class Standing : uint8_t { Open, ByHabit, Complete };

    [[nodiscard]] Standing standing_of(const Claim& claim, const Clock& clock) const;
    void check_claim(const Claim& claim, const Touch& touch);
    void check_closed(const Claim& claim, const Touch& touch);
    void check_logs(Transfer& transfer, const Touch& touch);

    uint8_t core_;
    Order& order_;
    Reports& reports_;
    std::vector<Claim> claims_;
    std::vector<Claim> closed_;
    std::array<Log, kAgentsPerCore> logs_;
};

}  // namespace tensim::order
