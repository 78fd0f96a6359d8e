#include "runtime/ops/planners.hpp"

#include <gtest/gtest.h>

#include <random>

#include "runtime/base/diagnostic.hpp"

namespace tensim::ops {
namespace {

TEST(Planners, ThePerfectFactorIsTheLargestThatDivides) {
    for (uint32_t extent = 1; extent < 300; ++extent) {
        uint32_t expected = 1;
        for (uint32_t limit = 1; limit < 320; ++limit) {
            expected = extent % limit == 0 ? limit : expected;
            ASSERT_EQ(perfect_tile_factor(extent, limit), expected) << extent << " up to " << limit;
        }
    }
    EXPECT_EQ(perfect_tile_factor(UINT32_MAX, UINT32_MAX - 1), UINT32_MAX / 3);
    EXPECT_THROW(perfect_tile_factor(0, 8), BadInput);
    EXPECT_THROW(perfect_tile_factor(8, 0), BadInput);
    EXPECT_EQ(block_sizes(13, 8), (std::vector<uint32_t>{1, 7, 8}));
}

TEST(Planners, OnlyAShapeWithTwoRealDimensionsIsTiled) {
    for (const Shape& shape : {Shape{2, 64}, Shape{1, 4, 64}, Shape{3, 1, 1, 2}}) {
        EXPECT_EQ(infer_layout(shape), Layout::Tile);
    }
    for (const Shape& shape : {Shape{}, Shape{1}, Shape{64}, Shape{1, 64}, Shape{1, 1, 128}, Shape{64, 1}}) {
        EXPECT_EQ(infer_layout(shape), Layout::RowMajor);
    }
    const std::vector<uint32_t> first{0};
    EXPECT_EQ(infer_reduce_layouts({64}, first).accumulator, Layout::RowMajor);
    EXPECT_EQ(infer_reduce_layouts({2, 64}, first).input, Layout::Tile);
    EXPECT_EQ(infer_reduce_layouts({2, 64}, first).accumulator, Layout::RowMajor);
    EXPECT_EQ(infer_reduce_layouts({2, 3, 64}, first).output, Layout::Tile);
}

TEST(Planners, ASplitCoversEachUnitOnceAndIsBalanced) {
    std::mt19937 random(10);
    const auto up_to = [&](uint32_t most) { return static_cast<uint32_t>(random() % most) + 1; };
    for (int round = 0; round < 300; ++round) {
        const Extent units{up_to(round % 3 == 0 ? 2 : 97), up_to(round % 5 == 0 ? 2 : 97)};
        const uint32_t cores = up_to(130);
        const std::vector<Extent> splits = useful_splits(units, cores);
        const Extent parts = round % 2 == 0 ? splits[random() % splits.size()] : Extent{up_to(10), up_to(13)};
        EXPECT_TRUE(round % 2 != 0 || parts.height * parts.width <= cores);
        const Extent largest = largest_part(units, parts);
        std::vector<int> visits(size_t{units.height} * units.width);
        for (const auto& [rows, columns] : split_work(units, parts)) {
            ASSERT_TRUE(rows.count > 0 && largest.height - rows.count <= 1);
            ASSERT_TRUE(columns.count > 0 && largest.width - columns.count <= 1);
            for (uint32_t i = 0; i < rows.count * columns.count; ++i) {
                ++visits.at((rows.first + i / columns.count) * units.width + columns.first + i % columns.count);
            }
        }
        ASSERT_EQ(visits, std::vector<int>(visits.size(), 1));
    }
    EXPECT_THROW(split_work({0, 4}, {1, 1}), BadInput);
}

}  // namespace
}  // namespace tensim::ops
