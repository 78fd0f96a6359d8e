// The NOC and the DRAM banks alone. Expected times are worked from the parameters.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "sim/arch/timing/movement.hpp"
#include "sim/noc/dram_bank.hpp"
#include "sim/noc/fabric.hpp"

namespace tensim::noc {
namespace {

// Packets of this many flits are short enough for a sender to keep the link's pace.
constexpr uint32_t kFlits = 17;
constexpr uint32_t kBytes = (kFlits - 1) * p150::kFlitBytes;

struct Bench {
    explicit Bench(uint32_t noc = 0, Jitter jitter = {}) : fabric(noc, jitter) {}

    void run(Cycles until = kNever) {
        for (;;) {
            for (const Notice& notice : std::exchange(fabric.notices, {})) {
                if (notice.kind == Notice::Kind::Wake) {
                    wakes.emplace(notice.time, notice.id);
                } else {
                    EXPECT_TRUE(times[notice.kind].emplace(notice.id, notice.time.count).second) << "told twice";
                }
            }
            if (wakes.empty() || wakes.begin()->first > until) {
                return;
            }
            const auto next = wakes.extract(wakes.begin());
            fabric.wake(next.mapped(), next.key());
        }
    }

    uint64_t arrived(uint32_t id) { return times[Notice::Kind::Arrived].at(id); }

    Fabric fabric;
    std::multimap<Cycles, uint32_t> wakes;
    std::map<Notice::Kind, std::map<uint32_t, uint64_t>> times;
};

TEST(Fabric, ARoundTripTakesTheSameHopsAtAnyDistance) {
    for (const uint32_t noc : {0U, 1U}) {
        const auto round_trip = [&](RouterCoord a, RouterCoord b) { return hops(noc, a, b) + hops(noc, b, a); };
        EXPECT_EQ(round_trip({1, 2}, {1, 9}), 12U);
        EXPECT_EQ(round_trip({1, 2}, {14, 2}), 17U);
        EXPECT_EQ(round_trip({1, 2}, {2, 3}), 29U);
        EXPECT_EQ(Fabric(noc).latency({1, 2}, {2, 2}).count, 5 + 9 * (noc == 0 ? 1U : 16U) + 5);
    }
}

TEST(Fabric, APacketWaitsForASharedLinkOneCycleEarlyButNotOnTime) {
    for (const uint32_t time : {kFlits - 1, kFlits}) {
        Bench bench;
        bench.fabric.request(0, {1, 2}, {3, 2}, kBytes, 1, {0});
        bench.fabric.request(1, {1, 3}, {3, 3}, kBytes, 1, {0});
        bench.fabric.request(2, {2, 2}, {4, 2}, kBytes, 1, {time});
        bench.run();
        EXPECT_EQ(bench.arrived(0), kFlits);
        EXPECT_EQ(bench.arrived(1), kFlits);
        EXPECT_EQ(bench.arrived(2), 2 * kFlits);
    }
}

// Each router alternates between its ways in, so the nearest sender gets half of the link and the others a quarter.
TEST(Fabric, MergingFlowsShareByRouterAndNotBySender) {
    constexpr uint32_t kEach = 40;
    Bench bench;
    for (uint32_t id = 0; id < 3 * kEach; ++id) {
        bench.fabric.request(id, {1 + id % 3, 2}, {6, 2}, kBytes, 1, {0});
    }
    bench.run();
    EXPECT_NEAR(static_cast<double>(bench.arrived(3 * kEach - 1)), 2 * kEach * kFlits, 2 * kFlits);
    EXPECT_NEAR(static_cast<double>(bench.arrived(3 * kEach - 3)), 3 * kEach * kFlits, 2 * kFlits);
}

TEST(Fabric, AWaitingPacketBlocksItsOwnLaneOnly) {
    for (const uint32_t lane : {1U, 2U}) {
        Bench bench;
        bench.fabric.request(0, {3, 2}, {3, 2}, 0, 1, {0});
        bench.fabric.refuse_until({3, 2}, 1, {5000});
        bench.fabric.request(1, {1, 2}, {3, 2}, kBytes, 1, {0});
        bench.fabric.request(2, {2, 2}, {5, 2}, 0, lane, {0});
        bench.run();
        EXPECT_EQ(bench.arrived(1), 5000 + kFlits);
        EXPECT_EQ(bench.arrived(2) > 5000, lane == 1);
    }
}

TEST(Fabric, RandomTrafficAllArrivesAndEachRouteKeepsItsOrder) {
    std::mt19937 random(9);
    const auto below = [&](uint32_t bound) { return static_cast<uint32_t>(random() % bound); };
    for (uint32_t round = 0; round < 4; ++round) {
        Bench bench(round % 2, Jitter(round < 2 ? std::nullopt : std::optional<uint64_t>(round)));
        std::map<std::array<uint32_t, 3>, std::vector<uint32_t>> routes;
        for (uint32_t id = 0; id < 3000; ++id) {
            const RouterCoord from{below(5) * 4, below(4) * 3};
            const RouterCoord to{below(5) * 4, below(4) * 3};
            const uint32_t lane = below(2);
            bench.run({id});
            bench.fabric.request(id, from, to, below(p150::kPacketBytes + 1) >> below(15), lane, {id});
            routes[{index_of(from), index_of(to), lane}].push_back(id);
        }
        bench.run();
        ASSERT_EQ(bench.times[Notice::Kind::Arrived].size(), 3000U);
        for (const auto& [route, ids] : routes) {
            uint64_t last = 0;
            for (const uint32_t id : ids) {
                EXPECT_LE(bench.times[Notice::Kind::Sent].at(id), bench.arrived(id));
                EXPECT_LE(std::exchange(last, bench.arrived(id)), bench.arrived(id));
            }
        }
    }
}

TEST(Fabric, AMulticastReservesItsPathUnlessTheLastWasLinked) {
    const std::array<RouterCoord, 2> receivers{{{2, 2}, {3, 2}}};
    const uint64_t reservation = (timing::kReservePath.cycles + timing::kReservePerHop.cycles * 2).count;
    for (const bool linked : {false, true}) {
        Bench bench;
        bench.fabric.multicast(0, {1, 2}, receivers, 64, linked, {0});
        bench.fabric.multicast(1, {1, 2}, receivers, 64, false, {0});
        bench.fabric.multicast(2, {2, 2}, std::span(receivers).last(1), 64, false, {1});
        bench.run();
        EXPECT_EQ(bench.arrived(0), reservation + 2);
        EXPECT_EQ(bench.fabric.busy({1, 2}, Port::AlongX).count, 2 + 2U) << "each takes a link once";
        if (linked) {
            EXPECT_EQ(bench.arrived(1), reservation + 4);
            EXPECT_GT(bench.arrived(2), bench.arrived(1));
        } else {
            EXPECT_GE(bench.arrived(1), 2 * (reservation + 2));
        }
    }
}

TEST(DramBank, ServesItsRatedBandwidthAndBuffersWrites) {
    DramBank bank;
    // 16 KiB at 47.4 bytes a cycle.
    EXPECT_EQ(bank.read({0}, 0, 16384).count, 346U);
    EXPECT_EQ(bank.read({345}, 16384, 16384).count, 2 * 346U);
    EXPECT_EQ(bank.write({1000}, 0, 64).count, 1000U);
    EXPECT_EQ(bank.write({2000}, 64, 16384), Cycles{2000 + 346} - timing::kDramWriteBuffer.cycles);
}

}  // namespace
}  // namespace tensim::noc
