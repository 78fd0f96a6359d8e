#include "sim/checks/data/shadow.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "sim/checks/data/scalar.hpp"

namespace tensim::undefined {
namespace {

using riscv::Op;

// The range lies across two blocks.
TEST(Shadow, AgreesWithOneTagForEachByte) {
    constexpr uint64_t kStart = ShadowBlock::kBytes - 300;
    const Node bank{Node::Kind::Dram, 3};
    Shadow shadow;
    std::vector<Tag> plain(700, kUnwritten);
    std::mt19937 random(1);
    const auto some_bytes = [&] {
        const size_t first = random() % plain.size();
        return std::span(plain).subspan(first, std::min<size_t>(random() % 200, plain.size() - first));
    };
    const auto offset_of = [&](std::span<Tag> bytes) {
        return kStart + static_cast<uint64_t>(bytes.data() - plain.data());
    };
    for (int step = 0; step < 5000; ++step) {
        const std::span changed = some_bytes();
        if (step % 4 == 0) {
            std::ranges::generate(changed, [&] { return static_cast<Tag>(random() % 3); });
            shadow.write(bank, offset_of(changed), changed);
        } else {
            const Tag tag = step % 4 == 1 ? kLastTag : kDefined;
            std::ranges::fill(changed, tag);
            shadow.fill(bank, offset_of(changed), changed.size(), tag);
        }
        if (step % 100 == 0) {
            shadow.forget_history();
            std::ranges::replace_if(
                plain, [](Tag tag) { return tag != kDefined; }, kUnwritten);
        }
        const std::span wanted = some_bytes();
        std::vector<Tag> got(wanted.size());
        shadow.read(bank, offset_of(wanted), got);
        ASSERT_TRUE(std::ranges::equal(got, wanted)) << step;
        ASSERT_EQ(shadow.is_defined(bank, offset_of(wanted), wanted.size()),
                  std::ranges::all_of(wanted, [](Tag tag) { return tag == kDefined; }));
    }
}

// Expected values: worked by hand.
TEST(UnknownBits, AreOnlyThoseThatCanChange) {
    struct Case {
        const char* why;
        Op op;
        Partial a;
        Partial b;
        uint32_t unknown;
    };
    constexpr Partial kHighHalf{0x1234'0005, 0xFFFF'0000};
    constexpr Partial kLowByte{0x100, 0xFF};
    constexpr std::array<Case, 10> kCases{{
        {"a mask hides them", Op::And, kHighHalf, {0xFFFF}, 0},
        {"ones hide them", Op::Or, kHighHalf, {0xFF00'0000}, 0x00FF'0000},
        {"a shift drops them", Op::Slli, kHighHalf, {16}, 0},
        {"the sign spreads", Op::Srai, kHighHalf, {8}, 0xFFFF'FF00},
        {"a sum with no carry", Op::Add, kLowByte, {0x1000}, 0xFF},
        {"a carry through a one", Op::Add, kLowByte, {1}, 0x3FF},
        {"a product spreads upwards", Op::Mul, kHighHalf, {3}, 0xFFFF'0000},
        {"a product with zero", Op::Mul, kHighHalf, {0}, 0},
        {"a comparison that is decided", Op::Sltu, kLowByte, {0x200}, 0},
        {"one that is not", Op::Sltu, kLowByte, {0x180}, 1},
    }};
    for (const Case& c : kCases) {
        EXPECT_EQ(unknown_bits(c.op, c.a, c.b), c.unknown) << c.why;
    }
    EXPECT_TRUE(is_decided(Op::Beq, kHighHalf, {0}));
    EXPECT_FALSE(is_decided(Op::Beq, kHighHalf, {5}));
    EXPECT_FALSE(is_decided(Op::Blt, kHighHalf, {0}));
}

}  // namespace
}  // namespace tensim::undefined
