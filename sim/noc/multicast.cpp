// The fabric's multicasts. Each first reserves its whole tree, which no other multicast may then use.
#include "sim/arch/timing/movement.hpp"
#include "sim/noc/fabric.hpp"

namespace tensim::noc {

void Fabric::multicast(uint32_t id, RouterCoord from, std::span<const RouterCoord> receivers, uint32_t payload_bytes,
                       bool linked, Cycles now) {
    senders_.resize(kRouters);
    claims_.resize(kLinks);
    uint32_t depth = 0;
    for (const RouterCoord to : receivers) {
        depth = std::max(depth, hops(from, to));
    }
    Sender& sender = senders_[index_of(from)];
    sender.queue.push_back({id, payload_bytes, depth, linked, tree_of(noc_, from, receivers)});
    if (!sender.will_wake) {
        advance_multicast(index_of(from), now);
    }
}

void Fabric::advance_multicast(uint32_t sender, Cycles now) {
    Sender& state = senders_[sender];
    state.will_wake = !state.queue.empty();
    if (state.queue.empty()) {
        return;
    }
    const Multicast& first = state.queue.front();
    const auto look_again = [&](Cycles time) {
        notices.push_back({Notice::Kind::Wake, kFirstSenderId + sender, time});
    };
    const auto claim_until = [&](Cycles time) {
        for (const uint16_t link : first.tree) {
            claims_[link] = {time, sender};
        }
    };

    Cycles free_at = now;
    for (const uint16_t link : first.tree) {
        free_at = std::max(free_at, claims_[link].sender == sender ? now : claims_[link].until);
    }
    if (free_at > now) {
        look_again(free_at);
        return;
    }
    if (!state.has_path) {
        const Cycles reserved = now + timing::kReservePath.cycles + timing::kReservePerHop.cycles * first.depth +
                                jitter_.now_and_then(timing::kCongestion.cycles);
        state.has_path = true;
        claim_until(reserved + Cycles{1});
        look_again(reserved);
        return;
    }

    // The branches move in step, at the pace of the busiest.
    const Cycles flits = flit_cycles(first.payload_bytes);
    Cycles start = now;
    for (const uint16_t link : first.tree) {
        start = std::max(start, links_[link].take(now, flits));
    }
    const Cycles end = start + paced(flits, timing::kMulticastPer1024Flits.cycles);
    // A card keeps a linked path for ever. Here it lapses, so that a kernel which never ends the link hangs no other.
    claim_until(end + (first.linked ? timing::kLinkLapses.cycles : Cycles{}));
    state.has_path = first.linked;
    notices.push_back({Notice::Kind::Started, first.id, now});
    notices.push_back({Notice::Kind::Sent, first.id, end});
    notices.push_back({Notice::Kind::Arrived, first.id, end});
    state.queue.erase(state.queue.begin());
    look_again(end);
}

}  // namespace tensim::noc
