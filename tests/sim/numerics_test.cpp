#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <random>

#include "sim/numerics/dot_ordinary.hpp"
#include "sim/numerics/fpu.hpp"
#include "sim/numerics/host_formats.hpp"
#include "sim/numerics/packing.hpp"
#include "sim/numerics/tile_math.hpp"
#include "tests/sim/instruction_sets.hpp"

namespace tensim::numerics {
namespace {

constexpr DestWidth kNarrow = DestWidth::Bits16;
constexpr DestWidth kWide = DestWidth::Bits32;

uint32_t bits(float value) { return std::bit_cast<uint32_t>(value); }

// The first three are results reported from a card. The rest are facts of the reference stack.
TEST(Fpu, GivesTheKnownResults) {
    EXPECT_EQ(fpu_add(bits(1), bits(0.00341796875F), 0, kNarrow), bits(1.0078125F)) << "rounded twice";
    EXPECT_EQ(fpu_multiply(bits(508), bits(748), 0, kNarrow, 4), bits(378880));
    EXPECT_EQ(fpu_multiply(bits(748), bits(508), 0, kNarrow, 4), bits(380928));
    EXPECT_EQ(fpu_add(kInfinity, kInfinity | kSignBit, 0, kNarrow), 0U);
    EXPECT_EQ(fpu_multiply(kInfinity, bits(0x1p-126F), 0, kNarrow, 4), bits(4));
    EXPECT_EQ(fpu_multiply(bits(0x1p127F), bits(0x1p127F), 0, kNarrow, 1), kInfinity);
    EXPECT_EQ(fpu_multiply(bits(0x1p127F), bits(0x1p127F), 0, kNarrow, 2), 0U) << "an empty phase shifts DEST away";
}

// Worked by hand from ttsim's `mvmul`. A product keeps 10 bits below the leading one of its half's largest.
TEST(Fpu, RoundsEachProductWithinItsHalf) {
    Line ones;
    ones.fill(kOne);
    const float tie = 0x1p-11F;
    EXPECT_EQ(fpu_dot({kOne, bits(tie)}, ones, 0, kWide, 0), bits(1 + 2 * tie));
    EXPECT_EQ(fpu_dot({kOne, bits(-tie)}, ones, 0, kWide, 0), bits(1 - 2 * tie));
    EXPECT_EQ(fpu_dot({kOne, bits(tie / 2)}, ones, 0, kWide, 0), kOne);
    EXPECT_EQ(fpu_dot({kOne, 0, 0, 0, 0, 0, 0, 0, bits(tie / 2)}, ones, 0, kWide, 0), bits(1 + tie / 2));
}

TEST(Sfpu, RoundsWhereTheFpuDoesNot) {
    // The sum is 1 + 7/16 of a bfloat16 step, and the product 379984 is 185.54 steps of 2048.
    EXPECT_EQ(sfpu_binary(BinaryOp::Add, bits(1), bits(0.00341796875F), kNarrow, StoreRounding::NearestEven), bits(1));
    EXPECT_EQ(sfpu_binary(BinaryOp::Multiply, bits(508), bits(748), kNarrow, {}), bits(380928));
    EXPECT_EQ(sfpu_binary(BinaryOp::Multiply, 0, kInfinity, kNarrow, {}), 0U);
    EXPECT_EQ(sfpu_binary(BinaryOp::Multiply, 0, kInfinity, kWide, {}), kQuietNan);
}

TEST(Sfpu, IsIeeeForAnOrdinaryProductOrSum) {
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    for (int i = 0; i < 20000; ++i) {
        const float a = normal(random);
        const float b = normal(random);
        ASSERT_EQ(sfpu_multiply_add(bits(a), bits(b), 0), bits(a * b)) << a << " * " << b;
        ASSERT_EQ(sfpu_multiply_add(kOne, bits(a), bits(b)), bits(a + b)) << a << " + " << b;
    }
}

TEST(Packer, RoundsTiesAwayAndDropsSpecialValues) {
    EXPECT_EQ(pack_bf16(0x3F80'8000), 0x3F81);
    EXPECT_EQ(pack_bf16(0xFFC0'0001), 0xFF80);
    EXPECT_EQ(pack_bf16(0x8000'0000), 0);
    EXPECT_EQ(pack_bf16(0x8040'0000), 0);
    EXPECT_EQ(pack_fp32(0xFFC0'0001, kWide), 0xFFC0'0001);
}

// Recorded from ttnn 0.81.1's `from_torch`.
TEST(HostFormats, RoundsToBf16AsFromTorchDoes) {
    const std::pair<uint32_t, uint16_t> cases[] = {{0xFFC0'0001, 0x7FC0}, {0x7F80'0001, 0x7FC0}, {0x0000'8000, 0},
                                                   {0x0001'8000, 2},      {0x8000'0000, 0x8000}, {0x3F80'8000, 0x3F80},
                                                   {0x3F81'8000, 0x3F82}, {0x7F7F'FFFF, 0x7F80}, {0x807F'FFFF, 0x8080}};
    for (const auto& [wide, narrow] : cases) {
        EXPECT_EQ(host_to_bf16(wide), narrow) << std::hex << wide;
    }
}

TEST(HostFormats, ABlockKeepsWhatFitsBesideItsLargestValue) {
    const FloatBlock block = host_to_block({bits(64), bits(-3), bits(2.5F), bits(-0.25F), bits(127.75F)}, 8);
    const float kept[] = {64, -3, 2, 0, 127};
    for (size_t i = 0; i < std::size(kept); ++i) {
        EXPECT_EQ(host_from_block(block.exponent, block.codes[i], 8), bits(kept[i])) << i;
    }
}

// Each tile has one style, so that the vector forms' shortcuts for ordinary values are taken too.
class TileSource {
public:
    Tile next(uint32_t mask) {
        constexpr std::array<uint32_t, 12> kEdges{0, 0, 1, 2, 63, 64, 126, 127, 190, 191, 254, 255};
        constexpr std::array<uint32_t, 6> kFractions{0, 1, 0x8000, 0x40'0000, 0x7F'0000, 0x7F'FFFF};
        const auto style = random_() % 4;
        Tile tile;
        for (uint32_t& lane : tile.lanes) {
            lane = static_cast<uint32_t>(random_());
            if (style == 0) {
                lane = (lane & kSignBit) | kEdges[random_() % kEdges.size()] << 23 |
                       kFractions[random_() % kFractions.size()];
            } else if (style != 1) {
                lane = (lane & ~kInfinity) | static_cast<uint32_t>(120 + random_() % (style == 2 ? 3 : 30)) << 23;
            }
            lane &= mask;
        }
        return tile;
    }

private:
    std::mt19937 random_{2};
};

void expect_lanes(const Tile& got, const std::function<uint32_t(size_t)>& want) {
    for (size_t i = 0; i < kTileValues; ++i) {
        ASSERT_EQ(got.lanes[i], want(i)) << "lane " << i;
    }
}

HalfTile halves_of(const Tile& tile) {
    HalfTile halves;
    std::ranges::transform(tile.lanes, halves.lanes.begin(),
                           [](uint32_t lane) { return static_cast<uint16_t>(lane >> 16); });
    return halves;
}

void expect_halves(const HalfTile& got, const std::function<uint32_t(size_t)>& want) {
    Tile wide;
    widen(got, wide.lanes.data());
    expect_lanes(wide, want);
}

class VectorForm : public testing::TestWithParam<int64_t> {
protected:
    void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    static void for_random_tiles(uint32_t wide_mask,
                                 const std::function<void(const Tile&, const Tile&, const Tile&, DestWidth)>& check) {
        TileSource source;
        for (int round = 0; round < 200 && !HasFailure(); ++round) {
            const DestWidth width = round % 2 == 0 ? kNarrow : kWide;
            const uint32_t mask = round % 4 < 2 ? kBf16Mask : wide_mask;
            const Tile a = source.next(mask);
            const Tile b = source.next(mask);
            check(a, b, source.next(width == kNarrow ? kBf16Mask : ~0U), width);
        }
    }
};

TEST_P(VectorForm, FpuEqualsScalar) {
    unsigned turn = 0;
    for_random_tiles(kTf32Mask, [&](const Tile& a, const Tile& b, const Tile& old, DestWidth width) {
        const unsigned phases = 1 + turn++ / 4 % 4;
        for (const bool flag : {false, true}) {
            for (const BinaryOp op : {BinaryOp::Add, BinaryOp::Subtract, BinaryOp::Multiply}) {
                Tile dest = old;
                fpu_binary_tile({op, width, flag, phases}, a, b, dest);
                expect_lanes(dest, [&](size_t i) {
                    const uint32_t before = flag ? old.lanes[i] : 0;
                    return op == BinaryOp::Multiply
                               ? fpu_multiply(a.lanes[i], b.lanes[i], before, width, phases)
                               : fpu_add(a.lanes[i], b.lanes[i] ^ (op == BinaryOp::Add ? 0 : kSignBit), before, width);
                });
            }
            Tile moved;
            fpu_move_tile(a, width, flag, moved);
            expect_lanes(moved, [&](size_t i) { return fpu_move(a.lanes[i], width, flag); });
        }
    });
}

TEST_P(VectorForm, ProductEqualsScalar) {
    unsigned turn = 0;
    for_random_tiles(kTf32Mask, [&](const Tile& a, const Tile& b, const Tile& old, DestWidth width) {
        const ProductMode mode{.width = width,
                               .phases = static_cast<uint8_t>(1 + turn / 4 % 4),
                               .rows = static_cast<uint8_t>(turn % 5 == 0 ? 1 : 16),
                               .depth = static_cast<uint8_t>(turn % 3 == 0 ? 1 : 2),
                               .count = 2,
                               .products = {{{16, {1, 3}, {0, 1}}, {36, {0, 1}, {2, 3}}}}};
        ++turn;
        for (const Tile& before : {old, Tile{}}) {
            Tile got = before;
            Tile want = before;
            fpu_product_tile(mode, a, b, got);
            fpu_product_by_lane(mode, a, b, want);
            expect_lanes(got, [&](size_t i) { return want.lanes[i]; });
            if (HalfTile x, y; narrow(a.lanes.data(), x) && narrow(b.lanes.data(), y)) {
                got = before;
                fpu_product_tile(mode, x, y, got);
                expect_lanes(got, [&](size_t i) { return want.lanes[i]; });
            }
        }
    });
}

// Few fraction bits make ties, and one sign makes the sums long. DEST lies up to 2^20 times above the products.
TEST_P(VectorForm, OrdinaryProductEqualsScalar) {
    std::mt19937 random(3);
    const auto below = [&](int end) { return static_cast<int>(random() % static_cast<uint32_t>(end)); };
    const auto tile_between = [&](int least, int most) {
        const uint32_t kept = std::array{0x807F'0000U, 0x007F'0000U, 0x8041'0000U, 0x8078'0000U}[random() % 4];
        const int zeros_in_8 = std::array{0, 0, 1, 7}[random() % 4];
        Tile tile;
        for (uint32_t& lane : tile.lanes) {
            const auto exponent = static_cast<uint32_t>(least + below(most - least + 1));
            lane = below(8) < zeros_in_8 ? 0 : (static_cast<uint32_t>(random()) & kept) | exponent << 23;
        }
        return tile;
    };
    constexpr int kRounds = 400;
    int taken = 0;
    for (int round = 0; round < kRounds && !HasFailure(); ++round) {
        const int spread = std::array{0, 1, 4, 15, 63}[random() % 5];
        const int room = kMostOrdinaryExponent - kLeastOrdinaryExponent - spread;
        const int least = kLeastOrdinaryExponent + std::array{0, room, below(room + 1), -1, room + 1}[random() % 5];
        const int dest = 2 * least - kExponentBias + spread;
        const Tile a = tile_between(least, least + spread);
        const Tile b = tile_between(least, least + spread);
        const Tile old = round % 4 == 0 ? Tile{} : tile_between(dest - 24 * (round % 2), std::min(dest + 20, 255));
        const ProductMode mode{.phases = static_cast<uint8_t>(round % 3 == 0 ? 1 + below(4) : 4),
                               .depth = static_cast<uint8_t>(1 + below(2)),
                               .count = 2,
                               .products = {{{16, {1, 3}, {0, 1}}, {36, {0, 2}, {2, 3}}}}};
        Tile got = old;
        Tile want = old;
        if (fpu_ordinary_product(mode, halves_of(a), halves_of(b), got)) {
            fpu_product_by_lane(mode, a, b, want);
            ++taken;
        }
        expect_lanes(got, [&](size_t i) { return want.lanes[i]; });
    }
    EXPECT_TRUE(GetParam() == HWY_SCALAR || taken > kRounds / 3) << taken;
}

TEST_P(VectorForm, HalvesEqualScalar) {
    for_random_tiles(kBf16Mask, [](const Tile& a, const Tile& b, const Tile& old, DestWidth width) {
        HalfTile x;
        HalfTile out;
        ASSERT_TRUE(narrow(a.lanes.data(), x));
        EXPECT_EQ(narrow(old.lanes.data(), out),
                  width == kNarrow || std::ranges::none_of(old.lanes, [](uint32_t lane) { return lane & 0xFFFF; }));
        for (const bool flag : {false, true}) {
            fpu_add_tile(x, halves_of(b), flag, out);
            expect_halves(
                out, [&](size_t i) { return fpu_add(a.lanes[i], b.lanes[i] ^ (flag ? kSignBit : 0), 0, kNarrow); });
            fpu_move_tile(x, flag, out);
            expect_halves(out, [&](size_t i) { return fpu_move(a.lanes[i], kNarrow, flag); });
        }
        pack_bf16_tile(x, reinterpret_cast<uint8_t*>(out.lanes.data()));
        expect_halves(out, [&](size_t i) { return uint32_t{pack_bf16(a.lanes[i])} << 16; });
    });
}

// Around each end of the range in which the host's floats do the adding, and with zeros and denormals.
TEST_P(VectorForm, SumsOfHalvesEqualScalarAtEveryExponent) {
    std::mt19937 random(4);
    const auto below = [&](uint32_t end) { return static_cast<uint32_t>(random() % end); };
    for (uint32_t top = 1; top < 256 && !HasFailure(); ++top) {
        Tile a;
        Tile b;
        for (size_t i = 0; i < kTileValues; ++i) {
            const auto value = [&](uint32_t exponent) { return (below(1 << 16) & 0x807F) << 16 | exponent << 23; };
            a.lanes[i] = value(top);
            b.lanes[i] = value(below(16) == 0 ? 0 : top - below(std::min(top, i % 2 == 0 ? 2U : 14U)));
            std::swap(a.lanes[i], i % 3 == 0 ? b.lanes[i] : a.lanes[i]);
        }
        a.lanes[0] = b.lanes[0] = kSignBit;
        HalfTile sums;
        fpu_add_tile(halves_of(a), halves_of(b), false, sums);
        expect_halves(sums, [&](size_t i) { return fpu_add(a.lanes[i], b.lanes[i], 0, kNarrow); });
        for (const BinaryOp op : {BinaryOp::Add, BinaryOp::Subtract, BinaryOp::Multiply}) {
            std::ranges::replace_if(
                b.lanes, [](uint32_t lane) { return exponent_of(lane) == 0; }, 0);
            std::ranges::replace_if(
                a.lanes, [](uint32_t lane) { return exponent_of(lane) == 0; }, 0);
            if (is_moderate(halves_of(a)) && is_moderate(halves_of(b))) {
                const auto rounding = static_cast<StoreRounding>(top % 2);
                sfpu_moderate_tile(op, rounding, halves_of(a), halves_of(b), sums);
                expect_halves(sums,
                              [&](size_t i) { return sfpu_binary(op, a.lanes[i], b.lanes[i], kNarrow, rounding); });
            }
        }
    }
}

TEST_P(VectorForm, SfpuEqualsScalar) {
    for_random_tiles(~0U, [](const Tile& a, const Tile& b, const Tile& c, DestWidth width) {
        Tile out;
        sfpu_multiply_add_tile(a, b, c, out);
        expect_lanes(out, [&](size_t i) { return sfpu_multiply_add(a.lanes[i], b.lanes[i], c.lanes[i]); });
        for (const StoreRounding rounding : {StoreRounding::Truncate, StoreRounding::NearestEven}) {
            for (const BinaryOp op : {BinaryOp::Add, BinaryOp::Subtract, BinaryOp::Multiply}) {
                out = a;
                sfpu_binary_tile(op, out, b, width, rounding, out);
                expect_lanes(out, [&](size_t i) { return sfpu_binary(op, a.lanes[i], b.lanes[i], width, rounding); });
            }
        }
    });
}

// A whole vector takes the host's fused operation or none does, so each row of 16 lanes has one triple.
TEST_P(VectorForm, MultiplyAddEqualsScalarNearTiesAndCancellation) {
    std::mt19937 random(5);
    const auto next = [&] { return static_cast<uint32_t>(random()); };
    const auto number = [&](int exponent) {
        uint32_t sparse = next();
        for (uint32_t thinnings = next() % 2 * 2; thinnings > 0; --thinnings) {
            sparse &= next();
        }
        const uint32_t fraction = (next() % 4 == 0 ? ~sparse : sparse) & ~0U << next() % 3 * (next() % 12);
        return (fraction & ~kInfinity) | static_cast<uint32_t>(std::clamp(exponent, 0, kMaxExponent)) << 23;
    };
    constexpr std::array kProductExponents{127, 127, 127, 127, 1, 52, 249};
    std::array<Tile, 4> tiles;
    auto& [a, b, c, out] = tiles;
    for (int round = 0; round < 4000; ++round) {
        for (size_t row = 0; row < kTileValues; row += kFaceSide) {
            const int exponent =
                kProductExponents[next() % kProductExponents.size()] + static_cast<int>(next() % 7) - 3;
            const int gap = next() % 2 == 0 ? static_cast<int>(next() % 9) - 4 : static_cast<int>(next() % 65) - 32;
            const uint32_t x = number(exponent);
            const uint32_t y = number(next() % 32 == 0 ? 0 : kExponentBias);
            const uint32_t opposite = (sfpu_multiply_add(x, y, 0) ^ kSignBit) + next() % 5 - 2;
            std::fill_n(&a.lanes[row], kFaceSide, x);
            std::fill_n(&b.lanes[row], kFaceSide, y);
            std::fill_n(&c.lanes[row], kFaceSide,
                        next() % 8 == 0 ? opposite : number(next() % 16 == 0 ? 0 : exponent + gap));
        }
        sfpu_multiply_add_tile(a, b, c, out);
        for (size_t i = 0; i < kTileValues; i += kFaceSide) {
            ASSERT_EQ(out.lanes[i], sfpu_multiply_add(a.lanes[i], b.lanes[i], c.lanes[i]))
                << std::hex << a.lanes[i] << " " << b.lanes[i] << " " << c.lanes[i];
        }
        sfpu_binary_tile(BinaryOp::Multiply, a, b, kWide, {}, out);
        for (size_t i = 0; i < kTileValues; i += kFaceSide) {
            ASSERT_EQ(out.lanes[i], sfpu_multiply_add(a.lanes[i], b.lanes[i], 0))
                << std::hex << a.lanes[i] << " " << b.lanes[i];
        }
    }
}

TEST_P(VectorForm, PackingEqualsScalar) {
    for_random_tiles(~0U, [](const Tile& a, const Tile& /*b*/, const Tile& /*c*/, DestWidth width) {
        Tile stored;
        Tile out;
        auto* bytes = reinterpret_cast<uint8_t*>(stored.lanes.data());
        pack_bf16_tile(a, bytes);
        unpack_bf16_tile(bytes, out);
        expect_lanes(out, [&](size_t i) { return unpack_bf16(pack_bf16(a.lanes[i])); });
        pack_fp32_tile(a, width, bytes);
        expect_lanes(stored, [&](size_t i) { return pack_fp32(a.lanes[i], width); });
        stored = a;
        unpack_fp32_tile(bytes, width, out);
        expect_lanes(out, [&](size_t i) { return unpack_fp32(a.lanes[i], width); });
    });
}

INSTANTIATE_TEST_SUITE_P(EveryInstructionSet, VectorForm, testing::ValuesIn(instruction_sets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

}  // namespace
}  // namespace tensim::numerics
