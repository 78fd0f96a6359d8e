// When the compute engine's units work. Each rule is tried one cycle early, on time, and late.
#include "sim/tensix/pipeline.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "sim/arch/timing/compute.hpp"
#include "sim/sfpu/cost.hpp"
#include "sim/sfpu/library.hpp"
#include "sim/sfpu/routine.hpp"
#include "sim/tensix/tile_op.hpp"

namespace tensim {
namespace {

using tensix::BankHolds;
using tensix::InstructionQueue;
using tensix::Pipeline;

// `start` tries an operation on a copy of the pipeline.
template <typename Start>
void expect_ready_at(const Pipeline& pipeline, uint64_t ready, Start start) {
    for (const uint64_t now : {ready - 1, ready, ready + 1}) {
        Pipeline copy = pipeline;
        EXPECT_EQ(start(copy, Cycles{now}).count, std::max(now, ready)) << "issued at " << now;
    }
}

TEST(Pipeline, MathIsAtMostTwoHalvesAheadOfPack) {
    Pipeline pipeline{ComputeConfig{}};
    EXPECT_FALSE(pipeline.can_wait());
    pipeline.commit({0});
    EXPECT_EQ(pipeline.math_slot(1).index, 9U);
    EXPECT_EQ(pipeline.pack_slot(1).index, 1U);
    EXPECT_TRUE(pipeline.can_acquire());
    pipeline.commit({0});
    EXPECT_FALSE(pipeline.can_acquire());
    EXPECT_EQ(pipeline.release({100}).count, 8U);
    ASSERT_TRUE(pipeline.can_acquire());
    pipeline.acquire();
    EXPECT_EQ(pipeline.math_in_dest({0}, {1}).count, 100U) << "not before the half was released";
}

TEST(Pipeline, FullSyncHasOneSection) {
    Pipeline pipeline{ComputeConfig{.fp32_dest_acc_en = true, .dst_full_sync_en = true}};
    pipeline.commit({0});
    EXPECT_FALSE(pipeline.can_acquire());
    EXPECT_EQ(pipeline.math_slot(7).index, 7U);
    EXPECT_EQ(pipeline.release({0}).count, 8U);
}

TEST(Pipeline, MathWaitsForAFaceAndAMatmulForTheTile) {
    Pipeline pipeline;
    pipeline.unpack({100}, {32});
    expect_ready_at(pipeline, 108, [](Pipeline& p, Cycles now) { return p.math_from_sources(now, {12}); });
    expect_ready_at(pipeline, 132,
                    [](Pipeline& p, Cycles now) { return p.math_from_sources(now, {16}, BankHolds::Tile); });
}

TEST(Pipeline, FastMathEndsAFaceAfterTheUnpacker) {
    Pipeline pipeline;
    pipeline.unpack({0}, {32});
    pipeline.math_from_sources({0}, {12});
    EXPECT_EQ(pipeline.unpacker_idle().count, 32U);
    EXPECT_EQ(pipeline.math_idle().count, 35U);
    EXPECT_EQ(pipeline.busy(Risc::Math).count, 12U) << "waiting for a face is not work";
}

TEST(Pipeline, TheUnpackerIsAtMostTwoFacesAheadOfMath) {
    Pipeline pipeline;
    pipeline.unpack({0}, {32});
    pipeline.math_from_sources({0}, {80});  // Its faces end at 28, 48, 68 and 88.
    EXPECT_EQ(pipeline.unpacker_idle().count, 56U);
    expect_ready_at(pipeline, 68, [](Pipeline& p, Cycles now) { return p.unpack(now, {32}); });
}

TEST(Pipeline, AndTwoTilesAheadOfAMatmul) {
    Pipeline pipeline;
    for (const uint64_t start : {32U, 96U}) {
        pipeline.unpack({0}, {32});
        EXPECT_EQ(pipeline.math_from_sources({0}, {64}, BankHolds::Tile).count, start);
    }
    EXPECT_EQ(pipeline.unpacker_idle().count, 64U);
    expect_ready_at(pipeline, 96, [](Pipeline& p, Cycles now) { return p.unpack(now, {32}); });
}

TEST(Pipeline, AnInitFollowsTheTileThatIsBeingUnpacked) {
    Pipeline pipeline;
    pipeline.unpack({0}, {32});
    pipeline.prepare(Risc::Unpack, {1}, {50}, 1);
    pipeline.math_from_sources({0}, {80});
    expect_ready_at(pipeline, 56 + 50, [](Pipeline& p, Cycles now) { return p.unpack(now, {32}); });
}

TEST(Pipeline, PackWaitsForTheLastResultAndSignalsAfterItsLastWrite) {
    Pipeline pipeline;
    pipeline.math_in_dest({0}, {100});
    pipeline.commit({1});
    pipeline.wait();
    const uint64_t committed = 100 + timing::kFpuLatency.cycles.count;
    expect_ready_at(pipeline, committed, [](Pipeline& p, Cycles now) { return p.pack(now, {32}); });
    pipeline.pack({0}, {32});
    const uint64_t landed = committed + 32 + timing::kPackLatency.cycles.count;
    expect_ready_at(pipeline, landed, [](Pipeline& p, Cycles now) { return p.drain_packer(now); });
    pipeline.drain_packer({0});
    EXPECT_EQ(pipeline.drain_packer({0}).count, landed) << "a second signal has nothing to wait for";
}

TEST(InstructionQueue, AThreadWaitsOnlyWhenItIsFull) {
    InstructionQueue queue;
    queue.push(1, {500});
    queue.push(InstructionQueue::kDepth - 1, {900});
    EXPECT_EQ(queue.admitted().count, 0U);
    queue.push(1, {1000});
    EXPECT_EQ(queue.admitted().count, 500U);
    queue.push(1, {1001});
    EXPECT_EQ(queue.admitted().count, 900U);
    EXPECT_EQ(queue.emptied().count, 1001U);
}

TEST(InstructionQueue, ALongRoutineHoldsItsThreadUntilItsLastInstructionsFit) {
    Pipeline pipeline;
    pipeline.run_vector(Risc::Math, {10}, {1000});
    EXPECT_EQ(pipeline.queue(Risc::Math).admitted().count, 1010 - InstructionQueue::kDepth);
}

TEST(Durations, EachPhaseOfAProductWaitsForTheOneBefore) {
    tensix::FpuBinary product{};
    product.mode.phases = 1;
    EXPECT_EQ(tensix::duration(product).count, 4 * (2 + 1U));
    product.mode.phases = 4;
    EXPECT_EQ(tensix::duration(product).count, 4 * (3 * 5 + 2 + 1U));
}

TEST(Durations, AnInstructionWaitsForTheProductJustBeforeIt) {
    const auto cycles_of = [](bool dependent) {
        const sfpu::Request request;
        const sfpu::L1Reader no_reader;
        sfpu::Routine routine(request, no_reader);
        const sfpu::Float x = routine.load(0);
        const sfpu::Float square = x * x;
        const sfpu::Float other = abs(dependent ? square : x);
        routine.store(0, copy_sign(other, square));
        return sfpu::cycles_as_written(routine.take_program());
    };
    EXPECT_EQ(cycles_of(false), 5 * 32U);
    EXPECT_EQ(cycles_of(true), 6 * 32U);
}

TEST(Durations, EveryListedRoutineIsInTheLibrary) {
    for (const timing::RoutineCost& cost : timing::routine_costs()) {
        EXPECT_EQ(std::ranges::count(sfpu::library(), cost.name, &sfpu::Entry::name), 1) << cost.name;
        EXPECT_GT(cost.whole_tile, timing::kSfpuCall.cycles) << cost.name;
    }
}

}  // namespace
}  // namespace tensim
