// The two structures that keep things in the order of the clock.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "sim/machine/deferred_writes.hpp"
#include "sim/machine/event_queue.hpp"

namespace tensim {
namespace {

TEST(EventQueue, OrdersByTimeAndThenByArrival) {
    std::mt19937 random(5);
    EventQueue queue;
    std::multimap<Cycles, uint32_t> model;
    for (uint32_t id = 0; id < 100'000; ++id) {
        if (model.empty() || random() % 2 == 0) {
            const Cycles time =
                queue.now() + Cycles{std::array{random() % 4, 2040 + random() % 16, random() % 9000}[random() % 3]};
            queue.push(time, {.value = id});
            model.emplace(time, id);
            continue;
        }
        ASSERT_EQ(queue.next_time(), model.begin()->first);
        ASSERT_EQ(queue.pop().value, model.begin()->second);
        ASSERT_EQ(queue.now(), model.begin()->first);
        model.erase(model.begin());
    }
}

TEST(DeferredWrites, GiveWhatWritingEachOnTimeWould) {
    constexpr L1Addr kBase{0x2'0000};
    std::mt19937 random(6);
    DeferredWrites deferred;
    L1 lazy(0);
    L1 eager(0);
    for (uint64_t cycle = 1; cycle < 20'000; ++cycle) {
        const auto risc = static_cast<Risc>(random() % 2);
        const L1Addr to = kBase + static_cast<uint32_t>(random() % 8 * 4);
        const auto word = static_cast<uint32_t>(random());
        if (word % 2 == 0) {
            deferred.stores_of(risc).push_back({{cycle}, to, 4, word});
            deferred.note_stores(risc);
            eager.set_word(to, word);
        } else {
            const L1Addr from = kBase + (word & 28);
            deferred.add_copy(risc, word >> 31, {{cycle}, to, 4, from.offset});
            eager.set_word(to, eager.word(from));
        }
        ASSERT_LE(deferred.earliest_to(to).count, cycle);
        if (random() % 50 == 0) {
            deferred.apply(lazy, {cycle - 1});
            ASSERT_EQ(deferred.earliest().count, cycle) << "the last is not yet due";
            deferred.apply(lazy, {cycle});
            ASSERT_EQ(deferred.earliest(), kNever);
            ASSERT_EQ(std::memcmp(lazy.span(kBase, 32).data(), eager.span(kBase, 32).data(), 32), 0);
        }
    }
}

}  // namespace
}  // namespace tensim
