// When packets leave and arrive on one NOC. It moves no data and knows no scheduler.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/arch/jitter.hpp"
#include "sim/arch/p150.hpp"

namespace tensim::noc {

// Something that serves one user at a time. Call in order of `ready`.
class Link {
public:
    // Returns when the use starts.
    [[nodiscard]] Cycles take(Cycles ready, Cycles duration) {
        const Cycles start = std::max(ready, free_at_);
        free_at_ = start + duration;
        busy_ += duration;
        return start;
    }

    [[nodiscard]] Cycles busy() const { return busy_; }

private:
    Cycles free_at_;
    Cycles busy_;
};

struct Flight {
    Cycles started;  // The first flit leaves the sender.
    Cycles sent;     // The last one has left.
    Cycles arrived;  // The last one has reached the receiver.
};

// A header flit and the data.
constexpr Cycles flit_cycles(uint32_t payload_bytes) { return {1 + divide_up(payload_bytes, p150::kFlitBytes)}; }

// A copy within one L1, which never enters the network.
Flight loop_back(Link& port, uint32_t payload_bytes, Cycles now, Cycles delay);

// A packet queues for each link of its route, and the hops' latency is added at the end.
// So packets on one route arrive in the order in which they were sent.
class Fabric {
public:
    explicit Fabric(uint32_t noc, Jitter jitter = {}) : noc_(noc), jitter_(jitter) {}

    [[nodiscard]] uint32_t hops(RouterCoord from, RouterCoord to) const;

    Flight send(RouterCoord from, RouterCoord to, uint32_t payload_bytes, Cycles now);

    // Takes each link of the tree once. Returns a flight for each receiver.
    std::vector<Flight> multicast(RouterCoord from, std::span<const RouterCoord> receivers, uint32_t payload_bytes,
                                  Cycles now);

    // Acknowledgements have virtual channels of their own, and are assumed not to queue.
    [[nodiscard]] Cycles latency(RouterCoord from, RouterCoord to) const;

    // A link is named after the router that it starts from.
    enum class Port : uint8_t { Enter, AlongX, AlongY, Leave };
    [[nodiscard]] Cycles busy(RouterCoord router, Port port) const;

private:
    static constexpr size_t kLinks = size_t{p150::kTorusWidth} * p150::kTorusHeight * 4;

    static size_t link_at(RouterCoord router, Port port);

    // Its `arrived` is when the first flit is ready for the route.
    Flight enter(RouterCoord from, Cycles flits, Cycles now);

    template <typename Visit>
    void walk(RouterCoord from, RouterCoord to, Visit visit) const;

    uint32_t noc_;
    Jitter jitter_;
    std::array<Link, kLinks> links_{};
};

// A bank serves one request at a time, and each takes a fixed latency on top.
class DramBank {
public:
    // Returns when the access is complete.
    [[nodiscard]] Cycles access(Cycles ready, uint32_t bytes);
    [[nodiscard]] Cycles busy() const { return channel_.busy(); }

private:
    Link channel_;
};

}  // namespace tensim::noc
