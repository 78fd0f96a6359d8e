#include <gtest/gtest.h>

#include <random>
#include <set>

#include "runtime/device/device.hpp"

namespace tensim {
namespace {

constexpr DataFormat kBf16 = DataFormat::Bfloat16;

TensorSpec sharded(Shape shape, ShardScheme scheme, CoreSet cores, Extent shard,
                   CoreOrder order = CoreOrder::RowMajor) {
    return {std::move(shape), kBf16, Layout::Tile, MemoryKind::L1, ShardSpec{scheme, std::move(cores), shard, order}};
}

// Recorded from `ttnn.TensorAccessorArgs` on the reference stack.
TEST(Paging, GivesTheCardsAccessorWords) {
    const CoreSet three{{{0, 0}, {2, 0}}};
    const std::pair<TensorSpec, Words> cases[] = {
        {{{4, 50}, kBf16, Layout::RowMajor}, {2, 128}},
        {{{4, 50}, kBf16, Layout::RowMajor, MemoryKind::L1}, {0, 112}},
        {sharded({192, 64}, ShardScheme::Height, three, {64, 64}), {1, 2048, 1, 3, 12, 4, 0x0202'0102, 0x302}},
        {sharded({64, 192}, ShardScheme::Width, three, {64, 64}), {1, 2048, 2, 3, 2, 6, 2, 2, 0x0202'0102, 0x302}},
        {sharded({64, 64}, ShardScheme::Height, {{{0, 0}, {5, 0}}}, {32, 64}),
         {1, 2048, 1, 6, 4, 2, 0x0202'0102, 0x0402'0302, 0x0602'0502}},
        {sharded({64, 64}, ShardScheme::Height, {{{4, 4}, {4, 4}}, {{0, 0}, {0, 0}}}, {32, 64}),
         {1, 2048, 1, 2, 4, 2, 0x0102'0506}},
        {sharded({2, 40, 64}, ShardScheme::Block, {{{0, 0}, {3, 3}}}, {96, 32}, CoreOrder::ColumnMajor),
         {1, 2048, 2, 4, 4, 2, 3, 1, 0x0103'0102, 0x0203'0202}},
    };
    for (const auto& [spec, words] : cases) {
        EXPECT_EQ(Paging(spec, Grid{}).accessor_words(), words);
    }
}

TEST(Allocator, GivesTheCardsAddresses) {
    Compiler compiler;
    Device device(compiler);
    EXPECT_EQ(device.allocate({{9, 50}, kBf16, Layout::RowMajor}).address, 0x10'0080U);
    EXPECT_EQ(device.allocate({{32, 32}}).address, 0x10'0080U + 2 * 128);
    EXPECT_EQ(device.allocate({{32, 32}, kBf16, Layout::Tile, MemoryKind::L1}).address, 0x17'F800U);
    EXPECT_EQ(device.allocate({{3, 5}, kBf16, Layout::RowMajor, MemoryKind::L1}).address, 0x17'F7C0U);
}

TensorSpec random_spec(std::mt19937& random) {
    const auto up_to = [&](uint32_t most) { return 1 + static_cast<uint32_t>(random() % most); };
    TensorSpec spec{Shape(up_to(3) - 1, 2), std::array{kBf16, DataFormat::Int32, DataFormat::UInt8}[random() % 3],
                    static_cast<Layout>(random() % 2), static_cast<MemoryKind>(random() % 2)};
    spec.shape.push_back(up_to(150));
    spec.shape.push_back(up_to(150));
    if (spec.memory == MemoryKind::L1 && random() % 2 == 0) {
        spec.shard = {ShardScheme::Block,
                      {{{0, 0}, {9, 9}}},
                      {32 * (1 + up_to(3)), 32 * up_to(3)},
                      static_cast<CoreOrder>(random() % 2)};
    }
    return spec;
}

TEST(Device, ReturnsEveryTensorAsItWasWritten) {
    std::mt19937 random(7);
    Compiler compiler;
    for (int round = 0; round < 150; ++round) {
        Device device(compiler);
        const Tensor tensor = device.allocate(random_spec(random));
        std::vector<uint8_t> written;
        std::vector<uint8_t> read;
        device.write(tensor, [&](const Band& band) {
            std::generate(band.bytes.begin(), band.bytes.end(), [&] { return static_cast<uint8_t>(random()); });
            written.insert(written.end(), band.bytes.begin(), band.bytes.end());
        });
        device.read(tensor, [&](const Band& band) { read.insert(read.end(), band.bytes.begin(), band.bytes.end()); });
        ASSERT_EQ(written.size(), host_bytes_of(tensor.paging));
        ASSERT_TRUE(read == written) << "round " << round;
    }
}

}  // namespace
}  // namespace tensim
