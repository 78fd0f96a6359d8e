// The part of the race checks that takes a processor's own loads and stores.
#include <fmt/format.h>

#include "sim/checks/memory_kinds.hpp"
#include "sim/checks/order/race_check.hpp"

namespace tensim::order {
namespace {

using riscv::L1Access;
using riscv::Polling;

uint32_t word_of(const L1Access& access) { return access.address & ~3U; }

std::optional<uint32_t> value_of(const L1Access& access) {
    return access.bytes == 4 ? std::optional(access.value) : std::nullopt;
}

bool is_signal(const Words& words, const L1Access& access) {
    return access.polling != Polling::No || (words.may_be_in(range_of(access)) && words.has(word_of(access)));
}

Touch touch_of(const L1Accessed& event, const L1Access& access) {
    return {event.origin_of(access), range_of(access), {}, access.is_store ? Touch::How::Store : Touch::How::Load};
}

}  // namespace

void RaceCheck::load_words(const L1Accessed& event) {
    Words& words = cores_[event.processor.core]->words;
    for (const L1Access& access : event.accesses) {
        if (access.is_store || !is_signal(words, access)) {
            continue;
        }
        const Origin origin = event.origin_of(access);
        const std::optional<Origin> write =
            words.acquire(word_of(access), origin, {Wanted::How::Loaded, value_of(access)});
        if (write && access.polling == Polling::Bare && findings_.wants(kind::kStalePoll, origin)) {
            findings_.add(
                {kind::kStalePoll,
                 Severity::Note,
                 fmt::format("a loop polls {} and never invalidates the data cache, which is off in this release",
                             buffers_.describe(l1_of(event.processor.core), access.address, access.bytes)),
                 {{origin}, {*write, "with the cache on, it could miss this write for ever"}},
                 "call `invalidate_l1_cache()` on each turn, or use `noc_semaphore_wait`"});
        }
    }
}

void RaceCheck::check_accesses(const L1Accessed& event, L1Range hull, bool stores) {
    const Agent agent = agent_of(event.processor);
    const Core& core = *cores_[agent.core];
    if (hull.empty() || !core.may_conflict(agent, hull, stores)) {
        return;
    }
    for (const L1Access& access : event.accesses) {
        if (access.is_store == stores && core.may_conflict(agent, range_of(access), stores)) {
            touch(agent.core, touch_of(event, access),
                  {.word = value_of(access), .is_signal = is_signal(core.words, access)});
        }
    }
}

// Of a long batch only the end is kept.
void RaceCheck::log_accesses(const L1Accessed& event) {
    constexpr size_t kMostLogged = 8;
    const Agent agent = agent_of(event.processor);
    const Epoch now = order_.now(agent);
    SharedL1& l1 = cores_[agent.core]->l1;
    SharedL1::Growing growing;
    bool stores = false;
    for (const L1Access& access : event.accesses.last(std::min(event.accesses.size(), kMostLogged))) {
        if (access.address >= p150::kFirstFreeL1.offset && access.polling == Polling::No &&
            (access.is_store != stores || !growing.absorbs(range_of(access)))) {
            growing = l1.log_first(touch_of(event, access), now);
            stores = access.is_store;
        }
    }
}

void RaceCheck::store_words(const L1Accessed& event) {
    Words& words = cores_[event.processor.core]->words;
    for (const L1Access& access : event.accesses) {
        if (access.is_store && is_signal(words, access)) {
            const Origin origin = event.origin_of(access);
            words.update(
                word_of(access),
                {origin, false, value_of(access), order_.signal(origin, true), nullptr, access.polling != Polling::No},
                false);
        }
    }
}

// Taking all of a batch's waits first and all its signals last gives a little too much order, and no false alarm.
void RaceCheck::on(const L1Accessed& event) {
    Core& core = *cores_[event.processor.core];
    if (!event.loaded.empty()) {
        if (event.polls || core.words.may_be_in(event.loaded)) {
            load_words(event);
        }
        core.l1.take_stores(agent_of(event.processor), event.loaded);
        check_accesses(event, event.loaded, false);
    }
    check_accesses(event, event.stored, true);
    log_accesses(event);
    if (core.words.may_be_in(event.stored)) {
        store_words(event);
    }
}

}  // namespace tensim::order
