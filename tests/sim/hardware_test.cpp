// The units that know no scheduler: the grid, the memories and NOC addresses.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "sim/arch/grid.hpp"
#include "sim/machine/memories.hpp"
#include "sim/memory/dram.hpp"
#include "sim/memory/l1.hpp"
#include "sim/noc/address.hpp"

namespace tensim {
namespace {

// The coordinates and bank orders here were measured on the reference stack.
TEST(Grid, TranslatesCoordinatesAsTheCardDoes) {
    EXPECT_EQ(noc_coord_of({6, 0}), (NocCoord{7, 2}));
    EXPECT_EQ(noc_coord_of({7, 9}), (NocCoord{10, 11}));
    EXPECT_EQ(dram_port(0, 0), (NocCoord{17, 14}));
    EXPECT_EQ(dram_port(3, 0), (NocCoord{17, 21}));
    EXPECT_EQ(dram_port(7, 1), (NocCoord{18, 22}));
}

TEST(Grid, FindsEveryNodeAndNoOther) {
    const Grid grid;
    std::array<int, 2> found{};
    for (uint32_t xy = 0; xy < 64 * 64; ++xy) {
        const NocCoord coord{xy % 64, xy / 64};
        if (const std::optional<Node> node = grid.node_at(coord)) {
            ++found[static_cast<size_t>(node->kind)];
            EXPECT_TRUE(node->kind == Node::Kind::Dram || noc_coord_of(grid.core_at(node->index)) == coord);
        }
    }
    EXPECT_EQ(found, (std::array{110, 24}));
    EXPECT_EQ(grid.node_at(dram_port(5, 0)).value_or(Node{}).router, (RouterCoord{9, 3}));
}

TEST(Grid, ShufflesTheL1BanksAsTtMetalDoes) {
    std::vector<CoreCoord> banks = Grid{13, 10}.l1_banks();
    banks.resize(6);
    EXPECT_EQ(banks, (std::vector<CoreCoord>{{7, 2}, {7, 6}, {8, 9}, {6, 8}, {12, 6}, {5, 2}}));
}

TEST(L1, StartsAsJunkButForTheZerosRegion) {
    L1 l1(0);
    const std::span<uint8_t> all = l1.span({0}, p150::kL1Bytes);
    EXPECT_EQ(std::count(all.begin(), all.end(), 0), 512);
    EXPECT_EQ(l1.word(p150::kZerosBase + 508), 0U);
    EXPECT_EQ(l1.word({0x2'0000}), L1(0).word({0x2'0000}));
    EXPECT_NE(l1.word({0x2'0000}), L1(1).word({0x2'0000}));
}

// Tiles overlap each other, DRAM changes under them, and pages are lent in between.
TEST(L1, MirrorsHoldWhatCopiesWould) {
    struct NoWork : LateWork {
        void finish() override {}
    };
    constexpr uint32_t kTile = L1::kMirrorBytes;
    constexpr Node kBank{Node::Kind::Dram, 3};
    constexpr uint32_t kWindow = 12 * kTile;
    std::mt19937 random(6);
    const auto below = [&](uint32_t end) { return static_cast<uint32_t>(random() % end); };
    const auto bytes_of = [&](uint32_t size) { return std::vector<uint8_t>(size, static_cast<uint8_t>(below(256))); };
    NoWork work;
    for (int round = 0; round < 200; ++round) {
        Memories memories = Memories(Grid{}).clone();
        L1& lazy = memories.l1[0];
        L1 eager(0);
        const uint32_t base = round % 2 == 0 ? 0x1B480 : p150::kL1Bytes - kWindow;
        for (uint32_t offset = 0; offset < kWindow; offset += 64) {
            memories.write(kBank, offset, bytes_of(64));
        }
        for (int step = 0; step < 100; ++step) {
            const L1Addr tile{base + below(11) * kTile + (below(4) == 0 ? below(65) * 32 : 0)};
            const uint32_t size = below(2) == 0 ? kTile : 1 + below(kTile);
            const uint32_t action = below(12);
            if (const uint32_t offset = below(11) * kTile; action < 6) {
                memories.read(kBank, offset, 0, tile, kTile);
                memories.read(kBank, offset, eager.span(tile, kTile));
            } else if (action < 8) {
                ASSERT_EQ(std::memcmp(lazy.view(tile, size), eager.span(tile, size).data(), size), 0) << round;
            } else if (action < 10) {
                const std::vector<uint8_t> bytes = bytes_of(size);
                std::ranges::copy(bytes, action == 8 ? lazy.span(tile, size).data() : lazy.lend(tile, size, work));
                std::ranges::copy(bytes, eager.span(tile, size).begin());
            } else if (action == 10 && lazy.has_page_of(tile.offset)) {
                ASSERT_EQ(lazy.bytes()[tile.offset], eager.span(tile, 1)[0]) << round;
            } else if (step > 80) {
                memories.write(kBank, offset, bytes_of(size));
            }
        }
        ASSERT_TRUE(std::ranges::equal(lazy.clone().span({base}, kWindow), eager.span({base}, kWindow))) << round;
        ASSERT_TRUE(std::ranges::equal(lazy.span({base}, kWindow), eager.span({base}, kWindow))) << round;
    }
}

TEST(Dram, BehavesAsAFlatArrayOfJunk) {
    constexpr uint64_t kStart = p150::kDramBankBytes - 300'000;
    std::mt19937 random(4);
    Dram dram;
    std::vector<uint8_t> flat(300'000);
    dram.read({7, kStart}, flat);
    EXPECT_EQ(std::count(flat.begin(), flat.end(), 0), 0);
    EXPECT_EQ(dram.resident_bytes(), 0U);
    for (int round = 0; round < 300; ++round) {
        const std::vector<uint8_t> bytes(random() % 3000, static_cast<uint8_t>(round));
        const size_t at = random() % (flat.size() - bytes.size());
        dram.write({7, kStart + at}, bytes);
        std::copy(bytes.begin(), bytes.end(), &flat[at]);
        std::vector<uint8_t> back(flat.size() - at / 2);
        dram.read({7, kStart + at / 2}, back);
        ASSERT_TRUE(std::equal(back.begin(), back.end(), &flat[at / 2]));
    }
    EXPECT_LT(dram.resident_bytes(), 400'000U);
}

TEST(Dram, RefusesToOutgrowItsBudget) {
    Dram dram({.budget = 1 << 20});
    dram.write({0, 0}, std::vector<uint8_t>(1 << 20));
    EXPECT_THROW(dram.write({1, 0}, std::vector<uint8_t>(1)), DramBudgetExceeded);
}

TEST(NocAddress, CornersFollowTheDirectionOfFlow) {
    const noc::Address rectangle = noc::decode_address(uint64_t{2 << 6 | 1} << 48 | uint64_t{3 << 6 | 4} << 36 | 0x100);
    EXPECT_EQ(rectangle.offset, 0x100U);
    EXPECT_TRUE(noc::covers(rectangle, 0, {2, 3}));
    EXPECT_FALSE(noc::covers(rectangle, 0, {5, 3}));
    EXPECT_TRUE(noc::covers(rectangle, 1, {5, 3})) << "unswapped corners wrap round";
}

}  // namespace
}  // namespace tensim
