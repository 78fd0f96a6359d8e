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

Clock Order::signal(const Origin& origin, bool is_word) {
    const Agent agent = agent_of(origin);
    AgentState& state = agents_[agent.index()];
    state.last_signal = now(agent);
    state.signals[state.signal_count++ % state.signals.size()] = {origin, state.last_signal, is_word};
    return release(agent);
}

// Each step holds all before it, so an old one can be dropped at the price of a little too much order.
void Order::End::add(uint32_t count, Clock clock) {
    constexpr size_t kMostSteps = 128;
    // An agent's own clock only grows.
    if (!steps.empty() && has_several_owners) {
        clock.join(steps.back().clock);
    }
    if (steps.size() == kMostSteps) {
        steps.erase(steps.begin(), steps.begin() + kMostSteps / 2);
    }
    pages += count;
    steps.push_back({pages, std::move(clock)});
}

void Order::End::wait_for(uint64_t count, Clock& clock) {
    if (count != 0 && !steps.empty()) {
        const auto step = std::ranges::lower_bound(steps.begin(), steps.end() - 1, count, {}, &Step::pages);
        clock.join(step->clock);
        steps.erase(steps.begin(), step);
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
    if (edge.index >= core.cbs.size()) {
        core.cbs.resize(edge.index + 1);
    }
    Cb& cb = core.cbs[edge.index];
    const bool filled = edge.channel == OrderingEdge::Channel::CbFilled;
    if (releases) {
        End& end = filled ? cb.back : cb.front;
        end.has_several_owners = end.has_several_owners || (end.owner && *end.owner != agent);
        end.owner = agent;
        end.add(edge.amount, signal(edge.origin, false));
    } else if (filled) {
        cb.back.wait_for(cb.front.pages + edge.amount, clock(agent));
    } else {
        const uint64_t room = launch_.cores[edge.core].cbs[edge.index].pages();
        cb.front.wait_for(std::max(cb.back.pages + edge.amount, room) - room, clock(agent));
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
