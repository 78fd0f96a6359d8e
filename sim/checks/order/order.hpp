// Each agent's clock, and the handshakes within a core that pass clocks on.
#pragma once

#include <optional>

#include "sim/checks/order/clock.hpp"
#include "sim/machine/launch.hpp"
#include "sim/machine/observer.hpp"

namespace tensim::order {

// A push, a pop, a mailbox write or an update of a semaphore.
struct Signal {
    Origin origin{};
    Epoch epoch = 0;
    bool is_word = false;
};

class Order {
public:
    explicit Order(const ProgramLaunch& launch);

    [[nodiscard]] size_t agents() const { return agents_.size(); }
    Clock& clock(Agent agent) { return agents_[agent.index()].clock; }
    [[nodiscard]] const Clock& clock(Agent agent) const { return agents_[agent.index()].clock; }
    [[nodiscard]] Epoch now(Agent agent) const { return clock(agent).of(agent); }

    // Ends the agent's epoch. What joins the result comes after all that the agent has done.
    Clock release(Agent agent);
    Clock signal(const Origin& origin, bool is_word);

    // For a handshake that is not understood. Too much order can hide a race, but never invents one.
    void assume(Agent first, Agent second) { clock(second).join(release(first)); }

    // Takes the edges of CBs and mailboxes.
    void on(const OrderingEdge& edge);

    [[nodiscard]] std::optional<Agent> producer_of(uint32_t core, uint32_t cb) const;
    [[nodiscard]] Epoch last_signal_of(Agent agent) const { return agents_[agent.index()].last_signal; }

    // The recent signal of `sender` that a clock has last heard of, and the last that went to a word.
    [[nodiscard]] const Signal* signal_heard(Agent sender, const Clock& clock) const;
    [[nodiscard]] const Signal* last_word_signal(Agent sender) const;

private:
    struct AgentState {
        Clock clock;
        Epoch last_signal = 0;
        size_t signal_count = 0;
        std::array<Signal, 8> signals{};  // A ring.
    };

    // The pushes or the pops of a CB that a later wait may still need.
    struct End {
        struct Step {
            uint64_t pages;  // In all, after this one.
            Clock clock;
        };

        void add(uint32_t count, const Clock& clock);
        void wait_for(uint64_t count, Clock& clock);
        [[gnu::noinline]] void make_room();
        Step& step(uint32_t number) { return steps[number & (room - 1)]; }

        uint64_t pages = 0;
        std::optional<Agent> owner;
        bool has_several_owners = false;
        uint32_t first = 0;  // The numbers of the steps that are kept.
        uint32_t end = 0;
        uint32_t room = 0;  // A power of two.
        std::vector<Step> steps;
    };

    struct Cb {
        End back;
        End front;
        uint64_t pages = 0;
    };

    struct Core {
        std::vector<Cb> cbs;  // As far as any is used.
        uint32_t cb_count = 0;
        Clock mail;
    };

    void note_signal(const Origin& origin, bool is_word);
    [[gnu::noinline]] void add_cbs(uint32_t core, uint32_t count);

    const ProgramLaunch& launch_;
    std::vector<AgentState> agents_;
    std::vector<Core> cores_;
};

}  // namespace tensim::order
