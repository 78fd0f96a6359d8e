#include "sim/noc/fabric.hpp"

#include "sim/arch/timing/movement.hpp"

namespace tensim::noc {
namespace {

using Kind = Notice::Kind;

constexpr uint32_t exit_of(uint32_t router) { return link_at({}, Port::Leave) + router; }

uint32_t buffer_flits() { return timing::kChannelBufferFlits.value; }

}  // namespace

Cycles Fabric::latency(RouterCoord from, RouterCoord to) const {
    return timing::kEnterNetwork.cycles + timing::kRouterHop.cycles * hops(from, to) + timing::kLeaveNetwork.cycles;
}

void Fabric::request(uint32_t id, RouterCoord from, RouterCoord to, uint32_t payload_bytes, uint32_t lane, Cycles now) {
    inject(id, from, to, payload_bytes, lane, now);
}

// On a card, responses have a second lane that they may change to at any hop. One lane fits the measurements better.
void Fabric::respond(uint32_t id, RouterCoord from, RouterCoord to, uint32_t payload_bytes, Cycles now) {
    inject(id, from, to, payload_bytes, kRequestLanes, now);
}

void Fabric::owe_response(RouterCoord node, uint32_t lane) {
    const uint32_t router = index_of(node);
    if (++responses_owed_[router] >= timing::kResponsesOwed.value) {
        closed_lanes_[router] = static_cast<uint8_t>(closed_lanes_[router] | 1U << lane);
        channel(lane, exit_of(router)).kept = true;
    }
}

void Fabric::refuse_until(RouterCoord node, uint32_t lane, Cycles time) {
    Cycles& free_at = channel(lane, exit_of(index_of(node))).free_at;
    free_at = std::max(free_at, time);
}

Cycles Fabric::take_acknowledgements(RouterCoord node, uint32_t count, Cycles ready) {
    return links_[link_at(node, Port::Leave)].take(ready, Cycles{count});
}

void Fabric::wake(uint32_t id, Cycles now) {
    if (id >= kFirstSenderId) {
        advance_multicast(id - kFirstSenderId, now);
        return;
    }
    channel(id / kChannelsInLane, id % kChannelsInLane).will_wake = false;
    settle(id, now);
}

void Fabric::inject(uint32_t id, RouterCoord from, RouterCoord to, uint32_t payload_bytes, uint32_t lane, Cycles now) {
    if (!lanes_[lane]) [[unlikely]] {
        lanes_[lane] = std::make_unique<Lane>();
    }
    if (unused_worms_ == kNone) {
        unused_worms_ = static_cast<uint32_t>(worms_.size());
        worms_.emplace_back().next_waiting = kNone;
    }
    const uint32_t index = unused_worms_;
    Worm& worm = worms_[index];
    unused_worms_ = worm.next_waiting;
    const Cycles flits = flit_cycles(payload_bytes);
    worm.id = id;
    worm.flits = static_cast<uint16_t>(flits.count);
    worm.duration = static_cast<uint16_t>(paced(flits, timing::kSendPer1024Flits.cycles).count);
    worm.lane = static_cast<uint8_t>(lane);
    worm.taken = 0;
    worm.span = static_cast<uint8_t>((worm.flits - 1U) / buffer_flits());
    find_route(noc_, from, to, worm.route);
    if (const Cycles slow = jitter_.now_and_then(timing::kSlowSend.cycles); slow.count != 0) {
        Cycles& free_at = channel(lane, worm.route.steps[0]).free_at;
        free_at = std::max(free_at, now + slow);
    }
    if (const uint32_t wanted = join_queue(index); wanted != kNone) {
        settle(wanted, now);
    }
}

// Returns the worm's next channel if it is the first to wait there, and otherwise `kNone`.
uint32_t Fabric::join_queue(uint32_t worm) {
    Worm& waiter = worms_[worm];
    const uint32_t step = waiter.route.steps[waiter.taken];
    uint32_t& first = channel(waiter.lane, step).first_waiting;
    uint32_t& last = queues(waiter.lane, step).last_waiting;
    const bool leads = first == kNone;
    waiter.next_waiting = kNone;
    (leads ? first : worms_[last].next_waiting) = worm;
    last = worm;
    return leads ? id_of(waiter.lane, step) : kNone;
}

void Fabric::wait_for_next(uint32_t worm) {
    if (const uint32_t wanted = join_queue(worm); wanted != kNone) {
        due_.push_back(wanted);
    }
}

// Serves a channel, and then all on which that has changed something.
void Fabric::settle(uint32_t first, Cycles now) {
    for (uint32_t id = first;; due_.pop_back()) {
        serve(id, now);
        if (due_.empty()) {
            return;
        }
        id = due_.back();
    }
}

// Lets the first packet that waits for a channel have it, or finds out when to look again.
void Fabric::serve(uint32_t id, Cycles now) {
    const uint32_t step = id % kChannelsInLane;
    Channel& wanted = channel(id / kChannelsInLane, step);
    while (wanted.first_waiting != kNone && !wanted.will_wake && !wanted.kept &&
           wanted.buffered_flits < buffer_flits()) {
        const uint32_t index = wanted.first_waiting;
        const Worm& worm = worms_[index];
        if (wanted.free_at <= now && !wanted.has_link) {
            // Lanes share the wires flit by flit. Here they take turns by the packet, and a lone flit slips through.
            const Cycles turn = links_[link_of(step)].take(now, Cycles{worm.taken == 0 ? worm.duration : worm.flits});
            wanted.free_at = worm.flits == 1 ? now : turn;
            wanted.has_link = true;
        }
        if (wanted.free_at > now) {
            wanted.will_wake = true;
            notices.push_back({Kind::Wake, id, wanted.free_at});
            return;
        }
        wanted.has_link = false;
        wanted.first_waiting = worm.next_waiting;
        move(index, now);
    }
}

// The worm takes its next channel, and as many more as are free. Returns how many it then has had.
template <bool kLoneFlit>
uint32_t Fabric::take_channels(const Worm& worm, Cycles now) {
    Channel* const lane = lanes_[worm.lane]->channels.data();
    const Cycles flits{kLoneFlit ? 1U : worm.flits};
    const uint16_t* step = &worm.route.steps[worm.taken];
    const uint16_t* const end = worm.route.steps.data() + worm.route.length;
    lane[*step].free_at = now + Cycles{worm.duration};
    const bool goes_on = lane[*step++].buffered_flits == 0;
    while (goes_on && step != end) {
        Channel& next = lane[*step];
        Link& link = links_[link_of(*step)];
        const bool is_clear = next.is_clear();
        if (next.free_at > now || (!kLoneFlit && link.free_at() > now) ||
            (!is_clear && (next.first_waiting != kNone || next.kept || next.buffered_flits >= buffer_flits()))) {
            break;
        }
        link.take(now, flits);
        next.free_at = now + flits;
        ++step;
        if (!is_clear && next.buffered_flits != 0) {
            break;
        }
    }
    return static_cast<uint32_t>(step - worm.route.steps.data());
}

void Fabric::move(uint32_t index, Cycles now) {
    Worm& worm = worms_[index];
    const uint32_t from = worm.taken;
    const uint32_t taken = worm.flits == 1 ? take_channels<true>(worm, now) : take_channels<false>(worm, now);
    worm.taken = static_cast<uint8_t>(taken);

    const bool arrives = taken == worm.route.length;
    if (from == 0) {
        start(worm, now);
    } else {
        leave_place(worm, from, now);
    }
    if (worm.lane < kRequestLanes && from <= worm.span && (arrives || taken > worm.span)) {
        notices.push_back({Kind::Sent, worm.id, now + Cycles{worm.duration - from * buffer_flits()}});
    }
    if (arrives) {
        arrive(index, now);
    } else {
        take_place(index);
    }
}

void Fabric::start(const Worm& worm, Cycles now) {
    if (worm.lane < kRequestLanes) {
        notices.push_back({Kind::Started, worm.id, now});
        return;
    }
    const uint32_t router = worm.route.steps[0];
    --responses_owed_[router];
    for (uint32_t lane = 0; closed_lanes_[router] != 0; ++lane, closed_lanes_[router] >>= 1) {
        if ((closed_lanes_[router] & 1) != 0) {
            channel(lane, exit_of(router)).kept = false;
            due_.push_back(id_of(lane, exit_of(router)));
        }
    }
}

// Frees the buffer that held its head, and each channel behind once the flits that are still to come have crossed it.
void Fabric::leave_place(const Worm& worm, uint32_t from, Cycles now) {
    Lane& lane = *lanes_[worm.lane];
    Channel& held = lane.channels[worm.route.steps[from - 1]];
    held.buffered_flits = static_cast<uint16_t>(held.buffered_flits - worm.flits);
    lane.queues[worm.route.steps[from - 1]].first_buffered = worm.next_buffered;
    for (uint32_t back = std::min<uint32_t>(from, std::max<uint32_t>(worm.span, 1)); back != 0; --back) {
        const uint32_t step = worm.route.steps[from - back];
        Channel& behind = lane.channels[step];
        if (back <= worm.span) {
            behind.kept = false;
            behind.free_at = std::max(behind.free_at, now + Cycles{worm.flits - back * buffer_flits()});
        }
        if (behind.first_waiting != kNone && !behind.will_wake) {
            due_.push_back(id_of(worm.lane, step));
        }
    }
    if (worm.next_buffered != kNone) {
        wait_for_next(worm.next_buffered);
    }
}

void Fabric::take_place(uint32_t index) {
    Worm& worm = worms_[index];
    Lane& lane = *lanes_[worm.lane];
    const uint16_t* const next = &worm.route.steps[worm.taken];
    for (const uint16_t* step = next - std::min(worm.taken, worm.span); step != next; ++step) {
        lane.channels[*step].kept = true;
    }
    Channel& held = lane.channels[next[-1]];
    held.buffered_flits = static_cast<uint16_t>(held.buffered_flits + worm.flits);
    worm.next_buffered = kNone;
    Queues& beyond = lane.queues[next[-1]];
    const bool leads = beyond.first_buffered == kNone;
    (leads ? beyond.first_buffered : worms_[beyond.last_buffered].next_buffered) = index;
    beyond.last_buffered = index;
    if (leads) {
        wait_for_next(index);
    }
}

// A seed's delay never lets one packet pass another on the way to a node.
void Fabric::arrive(uint32_t index, Cycles now) {
    Worm& worm = worms_[index];
    Cycles time = now + Cycles{worm.duration};
    if (jitter_.seeded()) {
        Cycles& last = last_arrival_[worm.route.steps[worm.route.length - 1U] % kRouters];
        time = last = std::max(last, time + jitter_.now_and_then(timing::kCongestion.cycles));
    }
    notices.push_back({Kind::Arrived, worm.id, time});
    worm.next_waiting = unused_worms_;
    unused_worms_ = index;
}

}  // namespace tensim::noc
