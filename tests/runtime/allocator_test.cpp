// Expected addresses: worked by hand from tt-metal's rule, the first gap that fits, in units of 64 bytes.
#include "runtime/device/allocator.hpp"

#include <gtest/gtest.h>

#include <random>

#include "runtime/base/diagnostic.hpp"

namespace tensim {
namespace {

Paging one_page(uint32_t bytes, MemoryKind memory = MemoryKind::Dram) { return {paged_buffer(1, bytes, memory), {}}; }

TEST(Allocator, ReusesTheFirstGapThatFitsAndJoinsGaps) {
    Allocator allocator;
    const Tensor a = allocator.allocate(one_page(100), {});
    const Tensor b = allocator.allocate(one_page(64), {});
    const Tensor c = allocator.allocate(one_page(64), {});
    EXPECT_EQ((Words{a.address, b.address, c.address}), (Words{0x10'0080, 0x10'0100, 0x10'0140}));
    allocator.deallocate(a);
    EXPECT_EQ(allocator.allocate(one_page(192), {}).address, 0x10'0180U);
    allocator.deallocate(b);
    EXPECT_FALSE(allocator.allocations().at(b.id).live);
    const Tensor again = allocator.allocate(one_page(192), {});
    EXPECT_EQ(again.address, a.address);
    EXPECT_FALSE(allocator.allocations().contains(b.id));
    allocator.deallocate(a);
    EXPECT_TRUE(allocator.is_allocated(again));
}

TEST(Allocator, L1FillsDownwardsBetweenItsSettings) {
    Allocator allocator({.small_bytes = 1000, .worker_bytes = 0x10'0000});
    const Tensor tensor = allocator.allocate(one_page(16, MemoryKind::L1), {});
    EXPECT_EQ(tensor.address, 0x18'0000U - 1024 - 64);
    EXPECT_EQ(allocator.l1_bounds().first.offset, 0x8'0000U);
    EXPECT_EQ(allocator.l1_bounds().end.offset, tensor.address);
    allocator.deallocate(tensor);
    EXPECT_EQ(allocator.l1_bounds().end.offset, 0x18'0000U);
    EXPECT_THROW(allocator.allocate(one_page(0x10'0000, MemoryKind::L1), {}), BadInput);
}

TEST(Allocator, NothingOverlapsAndEverythingComesBack) {
    Allocator allocator;
    std::mt19937 random(1);
    std::vector<Tensor> live;
    for (int step = 0; step < 2000; ++step) {
        live.push_back(allocator.allocate(one_page(1 + static_cast<uint32_t>(random() % 5000)), {}));
        if (random() % 4 != 0) {
            const auto chosen = live.begin() + static_cast<ptrdiff_t>(random() % live.size());
            allocator.deallocate(*chosen);
            live.erase(chosen);
        }
    }
    std::map<uint64_t, uint64_t> ranges;
    for (const auto& [id, allocation] : allocator.allocations()) {
        ASSERT_TRUE(ranges.emplace(allocation.tensor.address, allocation.bytes).second);
    }
    for (uint64_t end = 0; const auto& [address, bytes] : ranges) {
        ASSERT_GE(address, std::exchange(end, address + bytes));
    }
    for (const Tensor& tensor : live) {
        allocator.deallocate(tensor);
    }
    EXPECT_EQ(allocator.allocate(one_page(1 << 30), {}).address, p150::kFirstFreeDram);
}

}  // namespace
}  // namespace tensim
