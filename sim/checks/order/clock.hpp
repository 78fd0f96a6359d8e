// What each agent is known to come after, as vector clocks.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "sim/machine/origin.hpp"

namespace tensim::order {

// BRISC, NCRISC, and the three compute threads taken as one.
inline constexpr uint32_t kAgentsPerCore = 3;

struct Agent {
    uint8_t core = 0;
    uint8_t slot = 0;
    bool operator==(const Agent&) const = default;

    [[nodiscard]] constexpr size_t index() const { return size_t{core} * kAgentsPerCore + slot; }
};

constexpr Agent agent_of(ProcessorId id) { return {id.core, static_cast<uint8_t>(std::min(id.risc, Risc::Unpack))}; }
constexpr Agent agent_of(const Origin& origin) { return agent_of(origin.processor); }

constexpr Agent agent_at(size_t index) {
    return {static_cast<uint8_t>(index / kAgentsPerCore), static_cast<uint8_t>(index % kAgentsPerCore)};
}

// An agent's epoch grows each time that it does something which another could wait for.
using Epoch = uint32_t;
inline constexpr Epoch kNotYet = ~0U;

// The last epoch of each agent that comes before some point of one core.
class Clock {
public:
    Clock() = default;
    explicit Clock(uint8_t core) : core_(core) {}

    [[nodiscard]] Epoch of(Agent agent) const {
        if (agent.core == core_) {
            return near_[agent.slot];
        }
        return far_ && agent.index() < far_->size() ? (*far_)[agent.index()] : 0;
    }

    [[nodiscard]] bool knows(Agent agent, Epoch epoch) const { return epoch <= of(agent); }

    void raise(Agent agent, Epoch epoch);
    void tick(Agent own) { ++near_[own.slot]; }

    void join(const Clock& other) {
        if (other.core_ != core_ || (other.far_ && other.far_ != far_)) {
            join_far(other);
            return;
        }
        for (size_t slot = 0; slot < kAgentsPerCore; ++slot) {
            near_[slot] = std::max(near_[slot], other.near_[slot]);
        }
    }

private:
    [[gnu::noinline]] void join_far(const Clock& other);
    std::vector<Epoch>& own_far(size_t size);

    uint8_t core_ = 0;
    std::array<Epoch, kAgentsPerCore> near_{};
    std::shared_ptr<std::vector<Epoch>> far_;  // Shared until it changes, so that a CB handshake copies little.
};

}  // namespace tensim::order
