// Operations that are put off, looked up or only noted must leave what they would if each were run step by step.
#include "sim/tensix/backlog.hpp"

#include <gtest/gtest.h>

#include <random>

#include "sim/sfpu/library.hpp"
#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/plan.hpp"
#include "sim/sfpu/program_cache.hpp"
#include "sim/sfpu/routine.hpp"
#include "sim/tensix/vector_trace.hpp"
#include "sim/tensix/written_rows.hpp"

namespace tensim::tensix {
namespace {

constexpr L1Addr kTiles{0x20480};
constexpr uint32_t kTileBytes = 2048;
constexpr uint32_t kTileCount = 12;

VectorOp exponential(DestSlot slot) {
    static constexpr sfpu::Entry kEntry{"exp", [](sfpu::Routine& r) { unary(r, sfpu::exp_fine); }};
    return {sfpu::ProgramCache().get(kEntry, {}, {}), slot, DestWidth::Bits16};
}

class Operations {
public:
    uint32_t below(uint32_t limit) { return static_cast<uint32_t>(random_() % limit); }
    L1Addr address() { return kTiles + below(kTileCount) * kTileBytes; }

    // Values near 1, so that sums stay finite.
    void renew(Dram& dram, DramAddr to) {
        std::vector<uint8_t> page(kTileBytes);
        for (size_t i = 0; i < kTileBytes; ++i) {
            page[i] = static_cast<uint8_t>(i % 2 == 0 ? below(256) : 0x3F | (i & 2) << 6);
        }
        dram.write(to, page);
    }

    TileOp next() {
        const DestSlot slot{below(3)};
        const auto row = static_cast<uint8_t>(below(4) * 16);
        switch (below(14)) {
            case 0: return Pack{slot, {address()}, {}, {}, below(2) == 0};
            case 1: return ClearDest{slot, 2};
            case 2: return Move{.dest = slot, .width = kWidth, .keep_denormals = false, .faces = 1U << below(3)};
            case 3: return FpuBinary{{}, slot, FaceGrid({1U << below(6), 16U << below(2)})};
            case 4: return FpuMax{slot, kWidth, 0, 16, row};
            case 5: return TurnRow{slot, kWidth, row, static_cast<TurnRow::Into>(below(3)), numerics::kBf16Mask};
            case 6: return VectorOp{exponential_.program, slot, kWidth};
            case 7:
            case 8:
            case 9: return FpuProduct{{.phases = 4, .count = 3, .products = {{{row}, {16, {1, 3}}, {48, {2}}}}}, slot};
            default: return Unpack{static_cast<Source>(below(2)), {address()}, kWidth};
        }
    }

private:
    static constexpr DestWidth kWidth = DestWidth::Bits16;
    std::mt19937 random_{3};
    VectorOp exponential_ = exponential({});
};

TEST(WrittenRows, AreThoseThatRunningWrites) {
    Operations operations;
    const auto registers = std::make_unique<Registers>();
    L1 l1(0);
    WrittenRows written;
    for (int step = 0; step < 2000; ++step) {
        const TileOp op = operations.next();
        execute(op, *registers, l1);
        written.note(op);
        for (uint32_t row = 0; row < 4 * 64; ++row) {
            ASSERT_EQ(written.has({row / 64}, row % 64), registers->dest.row_written({row / 64}, row % 64)) << step;
        }
    }
}

struct Twins {
    explicit Twins(Crew& crew) : backlog(crew, late, late_l1) {}

    Registers eager;
    Registers late;
    L1 eager_l1{0};
    L1 late_l1{0};
    Backlog backlog;
};

TEST(Backlog, ShowsTheSameBytesOnAnyNumberOfThreads) {
    for (const unsigned threads : {1U, 2U, 5U}) {
        Operations operations;
        Dram dram;
        operations.renew(dram, {0, 0});
        operations.renew(dram, {1, 0});
        Crew crew(threads, dram);
        uint32_t landings_taken = 0;
        std::deque<Twins> cores;
        while (cores.size() < 6) {
            cores.emplace_back(crew);
        }
        for (int step = 0; step < 12000; ++step) {
            Twins& core = cores[operations.below(6)];
            const TileOp op = operations.next();
            execute(op, core.eager, core.eager_l1);
            core.backlog.submit(op);
            const L1Addr address = operations.address();
            const DramAddr source{operations.below(2), 0};
            if (operations.below(step > 6000 ? 8 : 200) == 0) {
                ASSERT_TRUE(
                    std::ranges::equal(core.late_l1.span(address, kTileBytes), core.eager_l1.span(address, kTileBytes)))
                    << threads << " threads, step " << step;
            } else if (operations.below(6) == 0) {
                dram.read(source, core.eager_l1.span(address, kTileBytes));
                if (core.backlog.takes_landing(source, address, kTileBytes)) {
                    ++landings_taken;
                } else {
                    dram.read(source, core.late_l1.span(address, kTileBytes));
                }
            } else if (operations.below(400) == 0) {
                operations.renew(dram, source);
                crew.finish();
                dram.set_borrower(&crew);
            }
        }
        EXPECT_GT(landings_taken, 100U);
        for (Twins& core : cores) {
            core.backlog.finish();
            EXPECT_EQ(core.late.src_a(), core.eager.src_a());
            EXPECT_EQ(core.late.dest.tile({1}), core.eager.dest.tile({1}));
        }
    }
}

TEST(Plan, LooksUpWhatTheStepsGiveForEveryBfloat16) {
    const VectorOp op = exponential({2});
    ASSERT_NE(op.program->plan, nullptr);
    const auto fast = std::make_unique<Registers>();
    const auto stepped = std::make_unique<Registers>();
    L1 l1(0);
    for (uint32_t round = 0; round < 3 * sfpu::Plan::kRunsBeforeTable; ++round) {
        Tile& tile = fast->dest.overwrite(op.base);
        for (uint32_t lane = 0; lane < numerics::kTileValues; ++lane) {
            tile.lanes[lane] = (lane * 64 + round) << 16;
        }
        tile.lanes[508] |= round % 3 == 0 ? 0xFFFF : 0;  // One float32 rules out the table.
        stepped->dest.overwrite(op.base) = tile;
        run(op, *fast, l1);
        trace(op, *stepped, [](const sfpu::Step& /*step*/, const uint32_t* /*lanes*/) {});
        ASSERT_EQ(fast->dest.tile(op.base), stepped->dest.tile(op.base)) << round;
    }
    EXPECT_TRUE(op.program->plan->has_table());
}

// Close exponents make ties and cancellation. One tile in four has a value just outside the short cut's range.
TEST(Arithmetic, GivesWhatTheStepsGive) {
    std::mt19937 random(9);
    const auto below = [&](uint32_t end) { return static_cast<uint32_t>(random() % end); };
    const auto fast = std::make_unique<Registers>();
    L1 l1(0);
    for (uint32_t round = 0; round < 240; ++round) {
        const std::string_view name = std::array{"add_binary_tile", "sub_binary_tile", "mul_binary_tile"}[round % 3];
        const sfpu::Entry& entry = *std::ranges::find(sfpu::library(), name, &sfpu::Entry::name);
        const DestSlot result{below(3)};
        const VectorOp op{sfpu::ProgramCache().get(entry, {.arguments = {0, 1, result.index, 0, below(2)}}, {}),
                          {},
                          DestWidth::Bits16};
        ASSERT_TRUE(op.program->arithmetic);
        const uint32_t spread = std::array{1U, 10U, 125U}[below(3)];
        const uint32_t least = 65 + (125 - spread) * below(3) / 2;
        for (const uint32_t slot : {0U, 1U}) {
            HalfTile& tile = fast->dest.overwrite_halves({slot});
            for (uint16_t& lane : tile.lanes) {
                const uint32_t magnitude = below(8) == 0 ? 0 : (least + below(spread)) << 7 | below(128);
                lane = static_cast<uint16_t>(below(2) << 15 | magnitude);
            }
            tile.lanes[7] = round % 4 == 0 ? std::array<uint16_t, 4>{1, 0x80, 0x7F80, 0x7FC1}[below(4)] : tile.lanes[7];
        }
        const auto stepped = std::make_unique<Registers>(*fast);
        run(op, *fast, l1);
        trace(op, *stepped, [](const sfpu::Step& /*step*/, const uint32_t* /*lanes*/) {});
        ASSERT_EQ(fast->dest.tile(result), stepped->dest.tile(result)) << name << ", round " << round;
    }
}

}  // namespace
}  // namespace tensim::tensix
