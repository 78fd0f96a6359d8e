// When packets leave and arrive on one NOC. It moves no data and knows no scheduler.
//
// A packet is a worm. It takes a virtual channel of each link in turn, and where it must wait, it keeps the channels
// that its flits still span. Hops take no time here, so a packet that meets nothing costs no event; the caller adds
// `latency` to each arrival. Packets in one lane of one route arrive in the order in which they were sent.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "sim/arch/jitter.hpp"
#include "sim/noc/link.hpp"
#include "sim/noc/routes.hpp"

namespace tensim::noc {

// What the caller must act on. It calls `wake` with the id and at the time of each `Wake`.
struct Notice {
    enum class Kind : uint8_t { Wake, Started, Sent, Arrived };  // The last two are about the last flit.
    Kind kind;
    uint32_t id;
    Cycles time;
};

class Fabric {
public:
    static constexpr uint32_t kRequestLanes = 4;

    explicit Fabric(uint32_t noc, Jitter jitter = {}) : noc_(noc), jitter_(jitter) {}

    [[nodiscard]] uint32_t hops(RouterCoord from, RouterCoord to) const { return noc::hops(noc_, from, to); }
    [[nodiscard]] Cycles latency(RouterCoord from, RouterCoord to) const;
    [[nodiscard]] Cycles busy(RouterCoord router, Port port) const { return links_[link_at(router, port)].busy(); }

    // Calls come in order of `now`.
    void request(uint32_t id, RouterCoord from, RouterCoord to, uint32_t payload_bytes, uint32_t lane, Cycles now);
    void multicast(uint32_t id, RouterCoord from, std::span<const RouterCoord> receivers, uint32_t payload_bytes,
                   bool linked, Cycles now);
    void wake(uint32_t id, Cycles now);

    // A node that owes too many responses takes no more requests. A response gives no notice but `Arrived`.
    void owe_response(RouterCoord node, uint32_t lane);
    void respond(uint32_t id, RouterCoord from, RouterCoord to, uint32_t payload_bytes, Cycles now);

    // The node takes nothing more from that lane until then.
    void refuse_until(RouterCoord node, uint32_t lane, Cycles time);

    // Acknowledgements are assumed to queue only at their receiver. Returns when the first of these gets in.
    Cycles take_acknowledgements(RouterCoord node, uint32_t count, Cycles ready);

    // The caller empties it after each of the calls above.
    std::vector<Notice> notices;

private:
    static constexpr uint32_t kNone = ~0U;
    static constexpr uint32_t kLanes = kRequestLanes + 1;
    static constexpr uint32_t kChannelsInLane = 2 * kWrapped;
    static constexpr uint32_t kFirstSenderId = kLanes * kChannelsInLane;

    struct Worm {
        uint32_t id;
        uint32_t next_waiting;
        uint32_t next_buffered;
        uint16_t flits;
        uint16_t duration;  // At the pace of its sender.
        uint8_t lane;
        uint8_t taken;  // Steps of the route.
        uint8_t span;   // The channels that it keeps while it waits.
        Route route;
    };

    // Packets that wait for a channel, and those that have crossed its link and wait beyond it. At most one from each
    // way in waits, so that is round robin.
    struct Queues {
        uint32_t last_waiting = kNone;
        uint32_t first_buffered = kNone;
        uint32_t last_buffered = kNone;
    };

    // All that a passing packet looks at.
    struct alignas(16) Channel {
        // Whether nothing waits for it, keeps it or lies in its buffer.
        [[nodiscard]] bool is_clear() const {
            uint64_t rest = 0;
            std::memcpy(&rest, reinterpret_cast<const char*>(this) + sizeof free_at, sizeof rest);
            return rest == kNone;
        }

        Cycles free_at;
        uint32_t first_waiting = kNone;
        uint16_t buffered_flits = 0;
        bool kept = false;
        bool has_link : 1 = false;  // The first that waits has its turn on the wires at `free_at`.
        bool will_wake : 1 = false;
        uint8_t unused : 6 = 0;
    };

    struct Lane {
        std::array<Channel, kChannelsInLane> channels;
        std::array<Queues, kChannelsInLane> queues;
    };

    struct Multicast {
        uint32_t id;
        uint32_t payload_bytes;
        uint32_t depth;
        bool linked;
        std::vector<uint16_t> tree;
    };

    struct Sender {
        std::vector<Multicast> queue;
        bool has_path = false;
        bool will_wake = false;
    };

    struct Claim {
        Cycles until;
        uint32_t sender = kNone;
    };

    static Cycles paced(Cycles flits, Cycles per_1024) { return (per_1024 * flits.count + Cycles{512}) / 1024; }
    Channel& channel(uint32_t lane, uint32_t step) { return lanes_[lane]->channels[step]; }
    Queues& queues(uint32_t lane, uint32_t step) { return lanes_[lane]->queues[step]; }
    static uint32_t id_of(uint32_t lane, uint32_t step) { return lane * kChannelsInLane + step; }
    void inject(uint32_t id, RouterCoord from, RouterCoord to, uint32_t payload_bytes, uint32_t lane, Cycles now);
    uint32_t join_queue(uint32_t worm);
    void wait_for_next(uint32_t worm);
    [[gnu::flatten, gnu::noinline]] void settle(uint32_t first, Cycles now);
    void serve(uint32_t id, Cycles now);
    template <bool kLoneFlit>
    [[gnu::noinline]] uint32_t take_channels(const Worm& worm, Cycles now);
    void move(uint32_t index, Cycles now);
    void leave_place(const Worm& worm, uint32_t from, Cycles now);
    void take_place(uint32_t index);
    void start(const Worm& worm, Cycles now);
    void arrive(uint32_t index, Cycles now);
    [[gnu::noinline]] void advance_multicast(uint32_t sender, Cycles now);

    uint32_t noc_;
    Jitter jitter_;
    std::array<Link, kLinks> links_{};
    std::array<std::unique_ptr<Lane>, kLanes> lanes_;  // Each is made when it is first used.
    std::vector<Worm> worms_;
    uint32_t unused_worms_ = kNone;
    std::vector<uint32_t> due_;  // Channels on which something has changed.
    std::array<uint16_t, kRouters> responses_owed_{};
    std::array<uint8_t, kRouters> closed_lanes_{};
    std::array<Cycles, kRouters> last_arrival_{};
    std::vector<Sender> senders_;
    std::vector<Claim> claims_;
};

}  // namespace tensim::noc
