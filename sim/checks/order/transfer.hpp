// What the race checks remember of a transfer, and of one use of memory.
#pragma once

#include <optional>

#include "sim/checks/order/clock.hpp"
#include "sim/machine/observer.hpp"

namespace tensim::order {

// A transfer of at most this many bytes, which nothing orders, is taken for a flag that someone polls.
inline constexpr uint32_t kFlagBytes = 32;

// One call. Its epochs are those of its issuer.
struct Transfer {
    struct Witness {
        Agent agent;
        Epoch epoch;
    };

    [[nodiscard]] Agent agent() const { return agent_of(call.origin); }
    [[nodiscard]] L1Range local() const { return range_at(call.local, call.bytes); }

    // Packets of one sender, NOC and virtual channel reach a receiver in order.
    [[nodiscard]] bool travels_with(const Transfer& other) const {
        return agent() == other.agent() && call.noc == other.call.noc && call.channel == other.call.channel &&
               call.kind != TransferKind::Read && other.call.kind != TransferKind::Read;
    }

    TransferIssued call;  // For a multicast, with its first receiver.
    Epoch issued = kNotYet;
    Epoch sent = kNotYet;
    Epoch done = kNotYet;
    bool is_flag = false;
    std::optional<uint32_t> word{};    // What a write of four bytes carries.
    Clock clock{};                     // At its issue, if it goes to an L1.
    std::vector<Witness> witnesses{};  // Receivers that have waited for it.
};

using TransferPtr = std::shared_ptr<Transfer>;

struct Touch {
    enum class How : uint8_t { Load, Unpack, Source, Push, Store, Pack, Target, Pop };

    [[nodiscard]] Agent agent() const { return agent_of(origin); }
    [[nodiscard]] bool writes() const { return how >= How::Store; }
    [[nodiscard]] bool is_transfer() const { return how == How::Source || how == How::Target; }
    [[nodiscard]] bool is_small_transfer() const { return is_transfer() && range.size() <= kFlagBytes; }

    Origin origin{};
    L1Range range{};  // A bank of DRAM has 32-bit offsets too.
    abi::Call call{};
    How how = How::Load;
};

}  // namespace tensim::order
