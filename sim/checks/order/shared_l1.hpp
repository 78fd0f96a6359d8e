// What agents have lately done to one L1, against which a transfer from outside or a use of its data is judged.
#pragma once

#include "sim/checks/order/reports.hpp"

namespace tensim::order {

// It keeps only the latest accesses, so it may miss a race between two that lie very far apart.
class SharedL1 {
public:
    SharedL1(uint8_t core, Order& order, Reports& reports) : core_(core), order_(order), reports_(reports) {}

    // A write to this L1, or another core's read of it. `counted` says that a semaphore takes care of its signal.
    [[gnu::noinline]] void claim(const TransferPtr& transfer, const Touch& touch, bool counted);

    // A transfer of this core's own, whose barrier came only after a signal.
    [[gnu::noinline]] void claim_closed(const TransferPtr& transfer, L1Range range, bool writes);

    // An access by one of this core's agents.
    [[gnu::always_inline]] void log(const Touch& touch, Epoch epoch) {
        const size_t slot = touch.agent().slot;
        if (touch.how == Touch::How::Store) {
            last_stores_[slot] = epoch;
        }
        if (last_epochs_[slot] == epoch && (logs_[slot][(logged_[slot] - 1U) % kLogged].absorbs(touch, epoch) ||
                                            logs_[slot][(logged_[slot] - 2U) % kLogged].absorbs(touch, epoch))) {
            return;
        }
        last_epochs_[slot] = epoch;
        Logged& added = logs_[slot][logged_[slot]++ % kLogged];
        added.touch.origin = touch.origin;
        added.touch.range = touch.range;
        added.touch.call = touch.call;
        added.touch.how = touch.how;
        added.epoch = epoch;
    }

    // The entries that `log` would join more accesses of one kind to.
    struct Growing {
        [[nodiscard]] bool absorbs(L1Range range) const {
            return (newer != nullptr && grow(*newer, range)) || (older != nullptr && grow(*older, range));
        }

        L1Range* newer = nullptr;
        L1Range* older = nullptr;
    };

    Growing log_first(const Touch& touch, Epoch epoch) {
        log(touch, epoch);
        const auto range_if_like = [&, slot = touch.agent().slot](uint32_t age) {
            Logged& last = logs_[slot][(logged_[slot] - age) % kLogged];
            return last.is_like(touch, epoch) ? &last.touch.range : nullptr;
        };
        return {range_if_like(1), range_if_like(2)};
    }

    [[nodiscard]] bool has_claims() const { return !claims_.empty() || !closed_.empty(); }
    [[nodiscard, gnu::noinline]] bool may_conflict(Agent agent, L1Range range, bool writes) const;
    void check(const Touch& touch);

    // The agent has seen `signal` arrive, and so the writes that went before it.
    void witness(Agent agent, const Transfer& signal);

    // The agent polls a word, and takes it from any write that may have brought it. Returns the last of those.
    const Transfer* take_word(Agent agent, L1Range word);

    // A load of what another processor of the core has stored may be a handshake of their own.
    void take_stores(Agent agent, L1Range loaded);

private:
    static bool grow(L1Range& range, L1Range more) {
        const bool adjoins = more.first <= range.end && range.first <= more.end;
        if (adjoins) {
            range = range.hull(more);
        }
        return adjoins;
    }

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
        bool absorbs(const Touch& next, Epoch now) { return is_like(next, now) && grow(touch.range, next.range); }

        [[nodiscard]] bool is_like(const Touch& other, Epoch now) const {
            return epoch == now && touch.how == other.how && touch.call == other.call;
        }

        Touch touch;
        Epoch epoch = 0;
    };

    static constexpr size_t kLogged = 32;

    // An agent's accesses, newest first, as far as the clock does not know them.
    template <typename Visit>
    void for_each_unknown(size_t slot, Epoch known, Visit visit) const {
        for (size_t age = 1; age <= kLogged && logs_[slot][(logged_[slot] - age) % kLogged].epoch > known; ++age) {
            visit(logs_[slot][(logged_[slot] - age) % kLogged].touch);
        }
    }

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
    std::array<Epoch, kAgentsPerCore> last_stores_{};
    std::array<Epoch, kAgentsPerCore> last_epochs_{};  // So that a new epoch need not look at the log.
    std::array<uint8_t, kAgentsPerCore> logged_{};
    std::array<std::array<Logged, kLogged>, kAgentsPerCore> logs_{};  // Rings.
};

}  // namespace tensim::order
