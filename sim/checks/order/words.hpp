// The words of one L1 through which agents signal: semaphores, and whatever a kernel waits on or polls.
//
// A wait comes after only those updates without which it could not have ended, whichever happened to have arrived.
#pragma once

#include <map>

#include "sim/checks/order/shared_l1.hpp"

namespace tensim::order {

struct Update {
    [[nodiscard]] Agent agent() const { return agent_of(origin); }

    Origin origin{};
    bool adds = false;
    std::optional<uint32_t> value{};  // Empty if only part of the word is set.
    Clock clock{};
    TransferPtr transfer{};  // Null for a processor's own store.
    bool is_atomic = false;  // A processor's own atomic, which no order can spoil.
    std::array<Epoch, kAgentsPerCore> seen{kNotYet, kNotYet, kNotYet};
};

struct Wanted {
    enum class How : uint8_t { AtLeast, Exactly, Loaded };
    How how = How::Loaded;
    std::optional<uint32_t> value{};
};

class Words {
public:
    Words(uint8_t core, Order& order, SharedL1& l1, Findings& findings)
        : core_(core), order_(order), l1_(l1), findings_(findings) {}

    // Takes their first values.
    void declare_semaphores(L1Addr base, L1& l1);

    [[nodiscard]] bool may_be_in(L1Range range) const { return semaphores_.overlaps(range) || others_.overlaps(range); }
    [[nodiscard]] bool has(uint32_t address) const { return semaphore_at(address) || words_.contains(address); }

    // `by_call` says that the API treats the word as a semaphore.
    void update(uint32_t address, Update update, bool by_call);

    // Returns the latest update of another agent's that the wait has learnt of.
    std::optional<Origin> acquire(uint32_t address, const Origin& origin, const Wanted& wanted);

    // A wait for one value goes on.
    void await(uint32_t address, const Origin& origin, uint32_t value);

    // Another core has read the word, and may have seen any update so far.
    void show(uint32_t address, Clock& clock);

    // Data has overwritten the range.
    void forget(L1Range range);

private:
    struct ExactWait {
        Origin origin;
        Epoch epoch;
        uint32_t value;
    };

    // Updates are `pending` until a wait has surely seen them. The value and the clock sum up the earlier ones.
    struct Word {
        std::optional<uint32_t> semaphore{};
        bool is_checked = false;
        bool is_awaited = false;
        std::optional<uint32_t> value{};
        Clock clock{};
        std::vector<Update> pending{};
        std::array<std::optional<Update>, 2> last{};  // The last set and the last increment that are not pending.
        std::optional<ExactWait> wait{};
        std::optional<Finding> race{};  // Between two other cores, which matters only once someone waits.
    };

    [[nodiscard]] std::optional<uint32_t> semaphore_at(uint32_t address) const;
    Word& word_at(uint32_t address);
    [[nodiscard]] std::string name_of(uint32_t address, const Word& word) const;
    [[nodiscard]] bool has_landed(const Update& update, const Clock& clock) const;

    void check_update(uint32_t address, Word& word, const Update& update);
    void report_passed(uint32_t address, const Word& word, const ExactWait& wait, const Update& update);
    Word& begin_wait(uint32_t address, Agent agent);
    void see(Update& update, Agent agent);
    static void fold(Word& word, size_t count);
    void take(Word& word, size_t count, Agent agent);
    void take_surely(Word& word, uint32_t wanted, Agent agent);

    L1Range semaphores_;
    L1Range others_;
    uint8_t core_;
    Order& order_;
    SharedL1& l1_;
    Findings& findings_;
    std::array<uint32_t, p150::kSemaphoreCount> first_values_{};
    std::map<uint32_t, Word> words_;
};

}  // namespace tensim::order
