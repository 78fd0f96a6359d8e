// The unpacker, the moves and the packer give, on every instruction set, what their scalar functions say of each lane.
#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include "sim/tensix/moves.hpp"
#include "sim/tensix/packer.hpp"
#include "sim/tensix/unpacker.hpp"
#include "tests/sim/instruction_sets.hpp"

namespace tensim::tensix {
namespace {

using numerics::kTileValues;
using numerics::PackRounding;

constexpr L1Addr kAddress{0x20000};
constexpr uint32_t kBytes = 16384;
constexpr int kRounds = 500;

class DataPath : public testing::TestWithParam<int64_t> {
protected:
    void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    uint32_t below(size_t limit) { return static_cast<uint32_t>(random_() % limit); }
    DestWidth any_width() { return below(2) == 0 ? DestWidth::Bits16 : DestWidth::Bits32; }
    Arrangement any_arrangement() { return static_cast<Arrangement>(below(2) * below(8)); }

    // Exponents crowd round one value, which is often at an end of their range.
    Tile any_tile(uint32_t mask) {
        Tile tile;
        for (uint32_t& lane : tile.lanes) {
            const uint32_t exponent = (centre_ + below(12) + 250) % 256;
            const auto bits = static_cast<uint32_t>(random_());
            lane = ((below(4) == 0 ? bits & 0x8041'8000 : bits & 0x807F'FFFF) | exponent << 23) & mask;
        }
        return tile;
    }

    Stored any_stored() {
        constexpr std::array<TileShape, 6> kShapes{{{}, {}, {16, 32}, {32, 16}, {1, 32}, {8, 16}}};
        const TileFormat tile{kFormats[below(kFormats.size())].format, kShapes[below(kShapes.size())]};
        const Faces faces = faces_of(tile.shape);
        const bool banded = !facts_of(tile.format).block_float && below(3) == 0;
        centre_ = below(2) * below(256);
        for (uint32_t offset = 0; offset < kBytes; offset += sizeof(Tile)) {
            std::memcpy(bytes() + offset, any_tile(~0U).lanes.data(), sizeof(Tile));
        }
        return {kAddress, tile.format, banded ? row_major(faces, 96) : tiled(faces, faces.rows), exponent_bytes(tile)};
    }

    Pack any_pack() {
        Pack op{{3}, any_stored(), {any_width(), PackRounding::None}};
        const DataFormat format = op.to.format;
        if (facts_of(format).block_float) {
            op.stage.rounding = static_cast<PackRounding>(below(3));
        } else if (format == DataFormat::Bfloat16 || format == DataFormat::Float32) {
            op.stage.rounding =
                format == DataFormat::Bfloat16 ? PackRounding::SevenBits : static_cast<PackRounding>(below(2));
            op.accumulate = below(2) == 0;
        }
        op.stage.relu = {static_cast<numerics::ReluMode>(below(2) * below(4)),
                         static_cast<uint16_t>(std::max(centre_, 1U) << 7 | 0x41)};
        if (below(4) == 0) {
            op.kept = {random_(), static_cast<uint16_t>(random_())};
        }
        return op;
    }

    uint8_t* bytes() { return l1.span(kAddress, kBytes).data(); }

    L1 l1{0};
    Registers registers;

private:
    std::mt19937_64 random_{7};
    uint32_t centre_ = 0;
};

uint32_t code_at(const Stored& stored, const uint8_t* bytes, uint32_t value) {
    uint32_t word = 0;
    std::memcpy(&word, bytes + stored.offset_of(value), sizeof word);
    return word >> value * stored.value_bits() % 8 & ~0U >> (32 - stored.value_bits());
}

TEST_P(DataPath, UnpackEqualsScalar) {
    for (int round = 0; round < kRounds; ++round) {
        const Stored from = any_stored();
        const bool to_dest = from.value_bits() == 32 && (from.format != DataFormat::Float32 || below(2) == 0);
        const Unpack op{Source::B, from, any_width(), to_dest, any_arrangement()};
        run(op, registers, l1);
        for (uint32_t lane = 0; lane < kTileValues; ++lane) {
            ASSERT_EQ(registers.src_b().lanes[lane], unpacked_lane(op, bytes(), lane)) << round << ", lane " << lane;
        }
    }
}

TEST_P(DataPath, MoveEqualsScalar) {
    for (int round = 0; round < kRounds; ++round) {
        any_stored();
        Move op{{2}, any_width(), below(2) == 0, static_cast<MoveKind>(below(5))};
        op.arrangement = any_arrangement();
        op.faces = 1U << below(3);
        const Tile old = registers.dest.overwrite(op.dest) = any_tile(~0U);
        registers.sources.overwrite(Source::A) =
            any_tile(op.width == DestWidth::Bits16 ? numerics::kBf16Mask : numerics::kTf32Mask);
        run(op, registers, l1);
        for (uint32_t lane = 0; lane < kTileValues; ++lane) {
            const uint32_t value = registers.src_a().lanes[source_lane(op.arrangement, lane)];
            ASSERT_EQ(registers.dest.tile(op.dest).lanes[lane],
                      lane < op.faces * kFaceLanes ? moved_lane(op, value, old.lanes[lane]) : old.lanes[lane])
                << round << ", lane " << lane;
        }
    }
}

TEST_P(DataPath, PackEqualsScalarAndStaysInItsExtent) {
    for (int round = 0; round < kRounds; ++round) {
        const Pack op = any_pack();
        const Tile dest = any_tile(op.stage.width == DestWidth::Bits16 ? numerics::kBf16Mask : ~0U);
        registers.dest.overwrite(op.source) = dest;
        const std::vector<uint8_t> old(bytes(), bytes() + kBytes);
        run(op, registers, l1);
        op.to.layout.for_each_row([&](uint32_t first_lane, uint32_t first_value) {
            for (uint32_t i = 0; i < kRowLanes && !HasFailure(); ++i) {
                const uint32_t before = code_at(op.to, old.data(), first_value + i);
                EXPECT_EQ(code_at(op.to, bytes(), first_value + i), packed_lane(op, dest, first_lane + i, before))
                    << round;
            }
            if (op.to.exponent_bytes != 0) {
                EXPECT_EQ(bytes()[Stored::exponent_offset_of(first_value)], packed_exponent(op, dest, first_lane));
            }
        });
        const auto end = static_cast<ptrdiff_t>(op.to.extent());
        ASSERT_TRUE(std::equal(old.begin() + end, old.end(), bytes() + end)) << round;
    }
}

INSTANTIATE_TEST_SUITE_P(EveryInstructionSet, DataPath, testing::ValuesIn(instruction_sets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

}  // namespace
}  // namespace tensim::tensix
