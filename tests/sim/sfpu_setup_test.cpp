// Which sequences of SFPU calls can rely on the registers that earlier ones left.
#include <gtest/gtest.h>

#include <algorithm>

#include "sim/sfpu/library.hpp"
#include "sim/sfpu/setup.hpp"

namespace tensim::sfpu {
namespace {

using Readiness = Setup::Readiness;

// The worst that any of the calls finds. Every argument is zero.
Readiness readiness_of(std::initializer_list<std::string_view> calls) {
    ProgramCache programs;
    Setup setup;
    Readiness worst = Readiness::Ready;
    for (const std::string_view name : calls) {
        const Entry& entry = *std::ranges::find(library(), name, &Entry::name);
        const Request request{{}, setup.constants(), numerics::DestWidth::Bits32};
        worst = std::max(worst, setup.apply(*programs.get(entry, request, {})));
    }
    return worst;
}

TEST(SfpuSetup, StatisticsLastUntilAnotherRoutineRuns) {
    EXPECT_EQ(readiness_of({"welford_save_state"}), Readiness::Missing);
    EXPECT_EQ(readiness_of({"welford_init", "welford_save_state", "welford_update"}), Readiness::Ready);
    EXPECT_EQ(readiness_of({"welford_init", "add_binary_tile", "welford_save_state"}), Readiness::Disturbed);
    EXPECT_EQ(readiness_of({"add_binary_tile", "welford_restore_state", "welford_save_state"}), Readiness::Ready);
}

TEST(SfpuSetup, AnyInitEndsTheTrackingOfIndices) {
    EXPECT_EQ(readiness_of({"topk_tile_init", "topk_local_sort", "topk_local_sort"}), Readiness::Ready);
    EXPECT_EQ(readiness_of({"topk_tile_init", "add_binary_tile_init", "topk_local_sort"}), Readiness::Disturbed);
}

TEST(SfpuSetup, OnlyARoundingStepsTheGenerator) {
    EXPECT_EQ(readiness_of({"dropout_tile"}), Readiness::Missing);
    EXPECT_EQ(readiness_of({"rand_tile_init", "add_binary_tile", "rand_tile"}), Readiness::Ready);
    EXPECT_EQ(readiness_of({"rand_tile_init", "quant_tile_init", "quant_tile", "rand_tile"}), Readiness::RandomMoved);
}

}  // namespace
}  // namespace tensim::sfpu
