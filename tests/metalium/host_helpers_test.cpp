// The functions that need no device. Expected values: worked by hand from tt-metal's rules.
#include <gtest/gtest.h>

#include <tensim/gtest.hpp>
#include <tensim/simulator.hpp>
#include <tt-metalium/bfloat8.hpp>
#include <tt-metalium/host_api.hpp>
#include <tt-metalium/work_split.hpp>

namespace tt::tt_metal {
namespace {

using tensim::SameBits;
using tensim::metalium::Fault;

TEST(WorkSplit, GivesTheFirstColumnsOneUnitMore) {
    const auto [count, all, busier, others, more, fewer] = split_work_to_cores(CoreCoord(3, 4), 29);
    EXPECT_EQ((std::array{count, more, fewer}), (std::array{12U, 3U, 2U}));
    EXPECT_EQ(all, CoreRangeSet(CoreRange({0, 0}, {2, 3})));
    EXPECT_EQ(busier.ranges(), (std::vector{CoreRange({0, 0}, {0, 3}), CoreRange({1, 0}, {1, 0})}));
    EXPECT_EQ(others.ranges(), (std::vector{CoreRange({1, 1}, {1, 3}), CoreRange({2, 0}, {2, 3})}));
    EXPECT_EQ(num_cores_to_corerangeset(7, {3, 4}, true).ranges(),
              (std::vector{CoreRange({0, 0}, {2, 1}), CoreRange({0, 2}, {0, 2})}));
    const CoreRangeSet stacked(std::vector{CoreRange({3, 1}, {3, 3}), CoreRange({3, 4}, {3, 9})});
    EXPECT_EQ(std::get<1>(split_work_to_cores(stacked, 5)).ranges().back(), CoreRange({3, 4}, {3, 5}));
    EXPECT_THROW(num_cores_to_corerangeset(13, {3, 4}), Fault);
}

TEST(CoreRangeSet, MergesAndSubtracts) {
    const CoreRangeSet square(CoreRange({0, 0}, {2, 2}));
    const CoreRangeSet ring = square.subtract(CoreRange({1, 1}, {1, 1}));
    EXPECT_EQ(ring.num_cores(), 8U);
    EXPECT_FALSE(ring.contains({1, 1}));
    EXPECT_TRUE(ring.contains(CoreRange({0, 0}, {2, 0})));
    EXPECT_EQ(ring.merge(std::vector{CoreRange({1, 1}, {1, 1})}), square);
    EXPECT_THROW(CoreRangeSet(std::vector{CoreRange({0, 0}, {1, 1}), CoreRange({1, 1}, {2, 2})}), Fault);
    EXPECT_THROW(CoreRange({1, 0}, {0, 0}), Fault);
}

TEST(HostData, TilesAreFourFaces) {
    std::vector<uint32_t> rows(2 * 32 * 64);
    std::iota(rows.begin(), rows.end(), 0U);
    const std::vector<uint32_t> tiles = tilize_nfaces(rows, 32, 64);
    EXPECT_EQ((std::array{tiles[16], tiles[256], tiles[512], tiles[1024], tiles[2048]}),
              (std::array{64U, 16U, 1024U, 32U, 2048U}));
    EXPECT_EQ(tilize_swizzled(rows, 32, 64)[32], 64U);
    EXPECT_EQ(untilize_nfaces(tiles, 32, 64), rows);
    EXPECT_THROW(tilize_nfaces(rows, 16, 256), Fault);
}

TEST(HostData, RoundsToEvenAndPacksBlocks) {
    EXPECT_EQ(bfloat16(1.00390625F).to_uint16(), 0x3F80);
    EXPECT_EQ(bfloat16(1.01171875F).to_uint16(), 0x3F82);
    std::vector<float> values(1024, 1.0F);
    values[1] = -0.5F;
    const std::vector<uint32_t> packed = pack_as_bfp8_tiles(ttsl::make_const_span(values), true, false);
    ASSERT_EQ(packed.size(), 272U);
    EXPECT_EQ((std::array{packed[0], packed[16]}), (std::array{0x7F7F'7F7FU, 0x4040'A040U}));
    EXPECT_EQ(unpack_bfp8_tiles_into_float_vec(packed, true, false), values);
}

TEST(SameBitsMatcher, NamesEachDifference) {
    const std::vector<bfloat16> expected(2048, 0.0F);
    std::vector<bfloat16> got = expected;
    EXPECT_TRUE(SameBits(expected)(got));
    got[1024 + 512 + 16 + 3] = -0.0F;
    EXPECT_STREQ(
        SameBits(expected).tiled(64)(got).message(),
        "1 of 2048 elements differ:\n  [17, 35] tile 1, row 17, column 3: got 0x8000 (-0), expected 0x0000 (0)");
    EXPECT_STREQ(SameBits(std::array{1, 2, 3})(std::vector{1, 2}).message(),
                 "there are 2 elements, and 3 were expected. ");
    const testing::Matcher<const std::vector<float>&> matcher = SameBits(std::vector{NAN});
    EXPECT_TRUE(matcher.Matches({NAN}));
    EXPECT_FALSE(matcher.Matches({-NAN}));
}

}  // namespace
}  // namespace tt::tt_metal
