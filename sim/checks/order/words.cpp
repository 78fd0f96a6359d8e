#include "sim/checks/order/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "sim/checks/memory_kinds.hpp"

namespace tensim::order {
namespace {

std::optional<uint32_t> applied(std::optional<uint32_t> value, const Update& update) {
    if (!update.adds) {
        return update.value;
    }
    return value && update.value ? std::optional(*value + *update.value) : std::nullopt;
}

std::string action_of(const Update& update) {
    if (!update.value) {
        return "a store to part of it";
    }
    return fmt::format("{} {}", update.adds ? "an increment by" : "setting it to", *update.value);
}

// How many of the updates, taken in order, first give what is wanted. All of them, if that cannot be told.
size_t needed_for(const Wanted& wanted, std::optional<uint32_t> value, std::span<const Update> updates) {
    for (size_t count = 0; count < updates.size() && wanted.value; ++count) {
        if (value && (wanted.how == Wanted::How::AtLeast ? *value >= *wanted.value : *value == *wanted.value)) {
            return count;
        }
        value = applied(value, updates[count]);
    }
    return updates.size();
}

// The first of the updates that takes the word away from a value.
const Update* first_to_leave(uint32_t value, std::span<const Update> updates) {
    const auto found =
        std::ranges::find_if(updates, [&](const Update& update) { return applied(value, update) != value; });
    return found != updates.end() ? &*found : nullptr;
}

}  // namespace

void Words::declare_semaphores(L1Addr base, L1& l1) {
    semaphores_ = range_at(base, p150::kSemaphoreCount * p150::kSemaphoreStride);
    for (uint32_t id = 0; id < p150::kSemaphoreCount; ++id) {
        first_values_[id] = l1.word(base + id * p150::kSemaphoreStride);
    }
}

std::optional<uint32_t> Words::semaphore_at(uint32_t address) const {
    const uint32_t offset = address - semaphores_.first;
    const bool is_semaphore = offset < semaphores_.size() && offset % p150::kSemaphoreStride == 0;
    return is_semaphore ? std::optional(offset / p150::kSemaphoreStride) : std::nullopt;
}

Words::Word& Words::word_at(uint32_t address) {
    const auto [place, is_new] = words_.try_emplace(address);
    if (!is_new) {
        return place->second;
    }
    if (const std::optional<uint32_t> id = semaphore_at(address)) {
        return place->second = {
                   .semaphore = id, .is_checked = true, .value = first_values_[*id], .clock = Clock(core_)};
    }
    others_ = others_.hull(range_at({address}, 4));
    return place->second = {.clock = Clock(core_)};
}

std::string Words::name_of(uint32_t address, const Word& word) const {
    return word.semaphore ? fmt::format("semaphore {}", *word.semaphore)
                          : fmt::format("the semaphore at {:#x}", address);
}

bool Words::has_landed(const Update& update, const Clock& clock) const {
    bool landed =
        clock.knows(update.agent(), update.transfer ? update.transfer->done : update.clock.of(update.agent()));
    for (uint8_t slot = 0; slot < kAgentsPerCore; ++slot) {
        landed = landed || clock.knows({core_, slot}, update.seen[slot]);
    }
    return landed;
}

void Words::report_passed(uint32_t address, const Word& word, const ExactWait& wait, const Update& update) {
    findings_.add(
        {kind::kSemRace,
         Severity::Error,
         fmt::format("a wait for {} to equal {} is not ordered with {}; if that comes first, the wait never ends",
                     name_of(address, word), wait.value, action_of(update)),
         {{wait.origin}, {update.origin, "this takes it past that value"}},
         "use `noc_semaphore_wait_min`, or let the next update wait for an invitation"});
}

void Words::check_update(uint32_t address, Word& word, const Update& update) {
    const auto races = [&](const Update& other) {
        const bool commute = other.adds == update.adds && (other.adds || (other.value && other.value == update.value));
        const bool in_line = other.transfer && update.transfer && other.transfer->travels_with(*update.transfer);
        return !commute && !in_line && !other.is_atomic && !has_landed(other, update.clock);
    };
    const auto pending = std::ranges::find_if(word.pending, races);
    const Update* other = pending != word.pending.end() ? &*pending : nullptr;
    for (const std::optional<Update>& last : word.last) {
        other = other == nullptr && last && races(*last) ? &*last : other;
    }
    if (other == nullptr) {
        if (word.wait && !update.clock.knows(agent_of(word.wait->origin), word.wait->epoch) &&
            applied(word.wait->value, update) != word.wait->value) {
            report_passed(address, word, *word.wait, update);
        }
        return;
    }
    const bool blames_other = update.adds || (!other->adds && !other->transfer);
    const Update& set = blames_other ? *other : update;
    const Update& lost = blames_other ? update : *other;
    Finding finding{kind::kSemRace,
                    Severity::Error,
                    fmt::format("on {}, {} is not ordered with {}; if that arrives first, it is erased",
                                name_of(address, word), action_of(set), action_of(lost)),
                    {{set.origin}, {lost.origin, "this can be erased"}},
                    "set it before the signal that invites the other update, or after waiting for that update"};
    if (word.is_awaited || !set.transfer) {
        findings_.add(std::move(finding));
    } else if (!word.race) {
        word.race = std::move(finding);
    }
}

void Words::update(uint32_t address, Update update, bool by_call) {
    constexpr size_t kMostPending = 256;
    Word& word = word_at(address);
    word.is_checked = word.is_checked || by_call;
    if (word.is_checked && !update.is_atomic) {
        check_update(address, word, update);
    }
    // Those that are forgotten count as seen, so that nothing is blamed on them.
    if (word.pending.size() == kMostPending) {
        for (Update& old : std::span(word.pending).first(kMostPending / 2)) {
            old.seen = {};
            if (old.transfer) {
                old.transfer->witnesses.push_back({{core_, 0}, 0});
            }
        }
        fold(word, kMostPending / 2);
    }
    word.pending.push_back(std::move(update));
}

void Words::see(Update& update, Agent agent) {
    if (update.seen[agent.slot] != kNotYet) {
        return;
    }
    update.seen[agent.slot] = order_.now(agent);
    if (update.transfer) {
        update.transfer->witnesses.push_back({agent, order_.now(agent)});
        l1_.witness(agent, *update.transfer);
    }
}

void Words::fold(Word& word, size_t count) {
    for (Update& update : std::span(word.pending).first(count)) {
        word.value = applied(word.value, update);
        word.clock.join(update.clock);
        word.last[update.adds ? 1 : 0] = std::move(update);
    }
    word.pending.erase(word.pending.begin(), word.pending.begin() + static_cast<ptrdiff_t>(count));
}

// A second waiter on this core then comes after the first, and so after all that the first has seen arrive.
void Words::take(Word& word, size_t count, Agent agent) {
    for (Update& update : std::span(word.pending).first(count)) {
        see(update, agent);
    }
    fold(word, count);
    if (count != 0) {
        word.clock.join(order_.release(agent));
    }
    order_.clock(agent).join(word.clock);
}

// Of increments from several senders any may have ended the wait. What all such choices come after is sure.
void Words::take_surely(Word& word, uint32_t wanted, Agent agent) {
    Clock& clock = order_.clock(agent);
    std::vector<std::pair<Epoch, uint32_t>> steps(word.pending.size());
    for (size_t index = 0; index < order_.agents(); ++index) {
        const Agent other = agent_at(index);
        std::ranges::transform(word.pending, steps.begin(), [&](const Update& update) {
            return std::pair(update.clock.of(other), update.value.value_or(0));
        });
        std::ranges::sort(steps);
        uint64_t value = word.value.value_or(0);
        for (auto step = steps.begin(); step != steps.end() && value < wanted; ++step) {
            value += step->second;
            clock.raise(other, step->first);
        }
    }
    clock.join(word.clock);
    for (Update& update : word.pending) {
        if (clock.knows(update.agent(), update.clock.of(update.agent()))) {
            see(update, agent);
        }
    }
}

// The core's own processors may have stored to a word before it was known to be one.
Words::Word& Words::begin_wait(uint32_t address, Agent agent) {
    Word& word = word_at(address);
    if (!word.semaphore && !word.is_awaited) {
        l1_.take_stores(agent, range_at({address}, 4));
    }
    word.is_awaited = true;
    if (word.race) {
        findings_.add(*word.race);
        word.race.reset();
    }
    size_t landed = 0;
    for (size_t index = 0; index < word.pending.size(); ++index) {
        const Update& update = word.pending[index];
        landed = (!update.adds || index == landed) && has_landed(update, order_.clock(agent)) ? index + 1 : landed;
    }
    // Increments commute. A decrement that has landed comes first, or the wait would count what it has used up.
    const auto rest = word.pending.begin() + static_cast<ptrdiff_t>(landed);
    const auto increments_end = std::find_if_not(rest, word.pending.end(), std::mem_fn(&Update::adds));
    const auto has_lowered = [&](const Update& update) {
        return static_cast<int32_t>(update.value.value_or(0)) < 0 && has_landed(update, order_.clock(agent));
    };
    if (std::any_of(rest, increments_end, has_lowered)) {
        landed += static_cast<size_t>(std::stable_partition(rest, increments_end, has_lowered) - rest);
    }
    take(word, landed, agent);
    return word;
}

std::optional<Origin> Words::acquire(uint32_t address, const Origin& origin, const Wanted& wanted) {
    constexpr size_t kMostToWeigh = 24;
    const Agent agent = agent_of(origin);
    Word& word = begin_wait(address, agent);
    word.is_checked = word.is_checked || wanted.how != Wanted::How::Loaded;
    const std::span<const Update> pending = word.pending;
    size_t count = needed_for(wanted, word.value, pending);
    if (wanted.how == Wanted::How::Exactly && wanted.value) {
        word.wait = {origin, order_.now(agent), *wanted.value};
        if (const Update* past = first_to_leave(*wanted.value, pending.subspan(count))) {
            report_passed(address, word, *word.wait, *past);
        }
    }
    std::optional<Origin> heard;
    if (count != 0 && pending[count - 1].agent() != agent) {
        heard = pending[count - 1].origin;
    }
    const bool has_choice =
        count != 0 && count < pending.size() &&
        std::ranges::any_of(pending, [&](const Update& update) { return update.agent() != pending.front().agent(); });
    if (has_choice && pending.size() <= kMostToWeigh && std::ranges::all_of(pending, &Update::adds)) {
        take_surely(word, wanted.value.value_or(0), agent);
    } else {
        take(word, has_choice ? pending.size() : count, agent);
    }
    if (const Transfer* write = l1_.take_word(agent, range_at({address}, 4))) {
        heard = write->call.origin;
        word.value.reset();
    }
    return heard;
}

// The wait may have come too late for its value.
void Words::await(uint32_t address, const Origin& origin, uint32_t value) {
    Word& word = begin_wait(address, agent_of(origin));
    const size_t count = needed_for({Wanted::How::Exactly, value}, word.value, word.pending);
    if (const Update* past = first_to_leave(value, std::span(word.pending).subspan(count));
        past != nullptr && count != 0) {
        report_passed(address, word, {origin, 0, value}, *past);
    }
}

void Words::show(uint32_t address, Clock& clock) {
    Word& word = word_at(address);
    clock.join(word.clock);
    for (const Update& update : word.pending) {
        clock.join(update.clock);
    }
}

void Words::forget(L1Range range) {
    const L1Range hit = semaphores_.common(range);
    for (uint32_t address = hit.first; address < hit.end; ++address) {
        if (semaphore_at(address)) {
            word_at(address);
        }
    }
    for (auto word = words_.lower_bound(range.first & ~3U); word != words_.end() && word->first < range.end;) {
        word->second.value.reset();
        word = word->second.semaphore ? std::next(word) : words_.erase(word);
    }
}

}  // namespace tensim::order
