// The kernel library from C++. The values are small integers, so every result is exact and is worked by hand.
#include <gtest/gtest.h>

#include <numeric>
#include <tensim/ops.hpp>
#include <tt-metalium/host_api.hpp>

namespace tensim::metalium::ops {
namespace {

namespace metal = tt::tt_metal;

TEST(Operations, RunOnAMetaliumDevice) {
    metal::IDevice* device = metal::CreateDevice(0);
    std::vector<float> values(size_t{3} * 40);
    std::iota(values.begin(), values.end(), 0.0F);
    const Tensor rows(*device, {{3, 40}, tt::DataFormat::Float32, Layout::RowMajor}, values);

    const Tensor tiles = tilize(rows, {.start = {1, 37}});
    EXPECT_EQ(tiles.description().shape, (Shape{2, 3}));
    EXPECT_EQ(untilize(tiles).to_vector<float>(), (std::vector<float>{77, 78, 79, 117, 118, 119}));
    const Tensor sums = sum(add(tiles, 1.0), {.dims = {0}});
    EXPECT_EQ(sums.to_vector<float>(), (std::vector<float>{196, 198, 200}));
    EXPECT_EQ(sums.description().layout, Layout::RowMajor);
    EXPECT_EQ(sums.cycles(), last_run(*device).cycles);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "split: ", sums.plan());
    EXPECT_EQ(fill(*device, {2}, 7, tt::DataFormat::Float32).to_vector<float>(), (std::vector<float>{7, 7}));

    const auto buffer = metal::CreateBuffer(metal::InterleavedBufferConfig{device, 480, 160, metal::BufferType::DRAM});
    metal::detail::WriteToBuffer(*buffer, values);
    EXPECT_EQ(tilize(Tensor(*buffer, {3, 40}, tt::DataFormat::Float32, Layout::RowMajor)).to_vector<float>(), values);

    EXPECT_THROW(Tensor(*buffer, {4, 40}, tt::DataFormat::Float32, Layout::RowMajor), Fault);
    EXPECT_THROW(matmul(tiles, tiles), Fault);
    EXPECT_THROW(fill(*device, {0, 4}, 1), Fault);
    EXPECT_THROW((void)tiles.to_vector<uint16_t>(), Fault);
    metal::CloseDevice(device);
    EXPECT_THROW(untilize(tiles), Fault);
}

}  // namespace
}  // namespace tensim::metalium::ops
