#include "sim/noc/fabric.hpp"

#include "sim/arch/timing/movement.hpp"

namespace tensim::noc {

using p150::kTorusHeight;
using p150::kTorusWidth;

Flight loop_back(Link& port, uint32_t payload_bytes, Cycles now, Cycles delay) {
    const Cycles flits = flit_cycles(payload_bytes);
    const Cycles started = port.take(now, flits);
    return {started, started + flits + delay, started + flits + delay + timing::kLocalTransfer.cycles};
}

Cycles Fabric::busy(RouterCoord router, Port port) const { return links_[link_at(router, port)].busy(); }

size_t Fabric::link_at(RouterCoord router, Port port) {
    return (static_cast<size_t>(port) * kTorusHeight + router.y) * kTorusWidth + router.x;
}

// NOC 0 goes +x and then +y; NOC 1 goes -y and then -x. Both wrap, and neither ever goes backward.
template <typename Visit>
void Fabric::walk(RouterCoord from, RouterCoord to, Visit visit) const {
    const auto travel = [&](uint32_t& position, uint32_t goal, uint32_t size, Port port) {
        while (position != goal) {
            visit(link_at(from, port));
            position += noc_ == 0 ? 1 : size - 1;
            position -= position >= size ? size : 0;
        }
    };
    if (noc_ == 0) {
        travel(from.x, to.x, kTorusWidth, Port::AlongX);
    }
    travel(from.y, to.y, kTorusHeight, Port::AlongY);
    travel(from.x, to.x, kTorusWidth, Port::AlongX);
    visit(link_at(to, Port::Leave));
}

uint32_t Fabric::hops(RouterCoord from, RouterCoord to) const {
    if (noc_ != 0) {
        std::swap(from, to);
    }
    return (to.x + kTorusWidth - from.x) % kTorusWidth + (to.y + kTorusHeight - from.y) % kTorusHeight;
}

Cycles Fabric::latency(RouterCoord from, RouterCoord to) const {
    return timing::kEnterNetwork.cycles + timing::kRouterHop.cycles * hops(from, to) + timing::kLeaveNetwork.cycles;
}

// Delays come before the links' queues, so they keep the order on each route.
Flight Fabric::enter(RouterCoord from, Cycles flits, Cycles now) {
    const Cycles held = jitter_.now_and_then(timing::kSlowSend.cycles);
    const Cycles started = links_[link_at(from, Port::Enter)].take(now, flits + held);
    return {started, started + flits + held, started + held + jitter_.now_and_then(timing::kCongestion.cycles)};
}

Flight Fabric::send(RouterCoord from, RouterCoord to, uint32_t payload_bytes, Cycles now) {
    const Cycles flits = flit_cycles(payload_bytes);
    const Flight entered = enter(from, flits, now);
    Cycles head = entered.arrived;
    walk(from, to, [&](size_t link) { head = links_[link].take(head, flits); });
    return {entered.started, entered.sent, head + flits + latency(from, to)};
}

std::vector<Flight> Fabric::multicast(RouterCoord from, std::span<const RouterCoord> receivers, uint32_t payload_bytes,
                                      Cycles now) {
    const Cycles flits = flit_cycles(payload_bytes);
    const Flight entered = enter(from, flits, now);
    std::vector<Cycles> taken_at(kLinks, kNever);
    std::vector<Flight> flights;
    for (const RouterCoord to : receivers) {
        Cycles head = entered.arrived;
        walk(from, to, [&](size_t link) {
            if (taken_at[link] == kNever) {
                taken_at[link] = links_[link].take(head, flits);
            }
            head = taken_at[link];
        });
        flights.push_back({entered.started, entered.sent, head + flits + latency(from, to)});
    }
    return flights;
}

Cycles DramBank::access(Cycles ready, uint32_t bytes) {
    const Cycles busy{divide_up(timing::kDramPer64KiB.cycles.count * bytes, uint64_t{64} << 10)};
    return channel_.take(ready, busy) + busy + timing::kDramLatency.cycles;
}

}  // namespace tensim::noc
