#include "sim/checks/order/order.hpp"

namespace tensim::order {

Order::Order(const ProgramLaunch& launch)
    : launch_(launch), agents_(launch.cores.size() * kAgentsPerCore), cores_(launch.cores.size()) {
    for (size_t index = 0; index < agents_.size(); ++index) {
        const Agent agent = agent_at(index);
        clock(agent) = cores_[agent.core].mail = Clock(agent.core);
        clock(agent).raise(agent, 1);
    }
}

Clock Order::release(Agent agent) {
    Clock released = clock(agent);
    clock(agent).tick(agent);
    return released;
}

void Order::note_signal(const Origin& origin, bool is_word) {
    const Agent agent = agent_of(origin);
    AgentState& state = agents_[agent.index()];
    state.last_signal = now(agent);
    Signal& signal = state.signals[state.signal_count++ % state.signals.size()];
    signal.origin = origin;
    signal.epoch = state.last_signal;
    signal.is_word = is_word;
}

Clock Order::signal(const Origin& origin, bool is_word) {
    note_signal(origin, is_word);
    return release(agent_of(origin));
}

// Each step holds all before it, so an old one can be dropped at the price of a little too much order.
void Order::End::make_room() {
    constexpr uint32_t kMostSteps = 128;
    if (room == kMostSteps) {
        first += kMostSteps / 2;
        return;
    }
    std::vector<Step> kept(std::max(2 * room, 2U));
    for (uint32_t number = first; number != end; ++number) {
        kept[number & (kept.size() - 1)] = std::move(step(number));
    }
    steps = std::move(kept);
    room = static_cast<uint32_t>(steps.size());
}

void Order::End::add(uint32_t count, const Clock& clock) {
    if (end - first == room) {
        make_room();
    }
    Step& added = step(end++);
    added.pages = pages += count;
    added.clock = clock;
    // An agent's own clock only grows.
    if (has_several_owners) {
        added.clock.join(step(end - 2).clock);
    }
}

void Order::End::wait_for(uint64_t count, Clock& clock) {
    if (count != 0 && room != 0) {
        while (first + 1 != end && step(first).pages < count) {
            ++first;
        }
        clock.join(step(first).clock);
    }
}

void Order::add_cbs(uint32_t core, uint32_t count) {
    for (uint32_t& index = cores_[core].cb_count; index < count; ++index) {
        const CbPlacement& place = launch_.cores[core].cbs[index];
        cores_[core].cbs.emplace_back().pages = place.page_bytes != 0 ? place.pages() : 0;
    }
}

void Order::on(const OrderingEdge& edge) {
    const Agent agent = agent_of(edge.origin);
    const bool releases = edge.side == OrderingEdge::Side::Release;
    Core& core = cores_[edge.core];
    if (edge.channel == OrderingEdge::Channel::Mailbox) {
        releases ? core.mail.join(signal(edge.origin, false)) : clock(agent).join(core.mail);
        return;
    }
    if (edge.index >= core.cb_count) {
        add_cbs(edge.core, edge.index + 1);
    }
    Cb& cb = core.cbs[edge.index];
    const bool filled = edge.channel == OrderingEdge::Channel::CbFilled;
    if (releases) {
        End& end = filled ? cb.back : cb.front;
        end.has_several_owners = end.has_several_owners || (end.owner && *end.owner != agent);
        end.owner = agent;
        note_signal(edge.origin, false);
        end.add(edge.amount, clock(agent));
        clock(agent).tick(agent);
    } else if (filled) {
        cb.back.wait_for(cb.front.pages + edge.amount, clock(agent));
    } else {
        cb.front.wait_for(std::max(cb.back.pages + edge.amount, cb.pages) - cb.pages, clock(agent));
    }
}

std::optional<Agent> Order::producer_of(uint32_t core, uint32_t cb) const {
    return cb < cores_[core].cbs.size() ? cores_[core].cbs[cb].back.owner : std::nullopt;
}

const Signal* Order::signal_heard(Agent sender, const Clock& clock) const {
    const auto& signals = agents_[sender.index()].signals;
    const auto heard = std::ranges::find(signals, clock.of(sender), &Signal::epoch);
    return heard != signals.end() && heard->epoch != 0 ? &*heard : nullptr;
}

const Signal* Order::last_word_signal(Agent sender) const {
    const Signal& last = *std::ranges::max_element(
        agents_[sender.index()].signals, {}, [](const Signal& signal) { return signal.is_word ? signal.epoch : 0; });
    return last.is_word ? &last : nullptr;
}

}  // namespace tensim::order
