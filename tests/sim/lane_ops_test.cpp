// The vector form of each SFPU primitive gives the bits of its scalar form, on every instruction set.
#include "sim/numerics/lane_ops.hpp"

#include <gtest/gtest.h>

#include <random>

#include "tests/sim/instruction_sets.hpp"

namespace tensim::numerics {
namespace {

struct alignas(64) Lanes {
    std::array<uint32_t, size_t{5} * kSfpuLanes> values;
};

// All lanes have one style, so that the vector forms' shortcuts for ordinary values are taken too.
Lanes random_lanes(std::mt19937& random, uint32_t style, bool uniform) {
    constexpr std::array<uint32_t, 12> kExponents{0, 0, 1, 2, 64, 126, 127, 142, 150, 253, 254, 255};
    constexpr std::array<uint32_t, 6> kFractions{0, 1, 0x8000, 0x40'0000, 0x7F'0000, 0x7F'FFFF};
    const auto below = [&](size_t limit) { return static_cast<uint32_t>(random() % limit); };
    Lanes lanes{};
    for (uint32_t& lane : lanes.values) {
        lane = static_cast<uint32_t>(random());
        switch (style) {
            case 0: lane = (lane & kSignBit) | kExponents[below(12)] << 23 | kFractions[below(6)]; break;
            case 1: lane = (lane & ~kInfinity) | (126 + below(3)) << 23; break;
            case 2: lane = (lane & ~kInfinity) | (110 + below(40)) << 23; break;
            case 3: lane = below(81) - 40; break;
            default: break;
        }
    }
    if (uniform) {
        lanes.values.fill(lanes.values[0]);
    }
    return lanes;
}

class LaneVectorForm : public testing::TestWithParam<int64_t> {
protected:
    void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(LaneVectorForm, EqualsScalar) {
    constexpr uint32_t kStyles = 5;
    std::mt19937 random(4);
    for (uint32_t round = 0; round < 8 * kStyles * 8; ++round) {
        std::array<Lanes, 3> lanes{};
        std::array<LaneSpan, 3> spans{};
        for (size_t i = 0; i < lanes.size(); ++i) {
            const bool uniform = (round >> i & 1) != 0;
            const auto style = static_cast<uint32_t>(round < 8 * kStyles * 4 ? round / 8 : random());
            lanes[i] = random_lanes(random, style % kStyles, uniform);
            spans[i] = {lanes[i].values.data(), uniform};
        }
        const size_t count = lanes[0].values.size() - random() % kSfpuLanes;
        for (uint8_t code = 0; code < static_cast<uint8_t>(LaneOp::Count); ++code) {
            const auto op = static_cast<LaneOp>(code);
            Lanes out{};
            apply_to_lanes(op, spans, count, out.values.data());
            for (size_t i = 0; i < count; ++i) {
                ASSERT_EQ(out.values[i], apply(op, spans[0][i], spans[1][i], spans[2][i]))
                    << facts_of(op).instruction << std::hex << " of " << spans[0][i] << " " << spans[1][i] << " "
                    << spans[2][i];
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(EveryInstructionSet, LaneVectorForm, testing::ValuesIn(instruction_sets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

}  // namespace
}  // namespace tensim::numerics
