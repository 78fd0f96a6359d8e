#include <gtest/gtest.h>

#include <array>
#include <random>

#include "runtime/explain/explain_case.hpp"
#include "sim/explain/capture.hpp"
#include "sim/explain/comparison.hpp"
#include "sim/explain/slicer.hpp"
#include "sim/numerics/lane_ops.hpp"

namespace tensim::explain {
namespace {

TEST(Exact, KeepsWhatDoublesLose) {
    Exact sum(0x1p100);
    sum += 3.0;
    sum += 0x1p-100;
    EXPECT_EQ(sum.real().value, 0x1p100);
    EXPECT_EQ(sum.real().rest, 1);
    sum += -0x1p100;
    sum += -3.0;
    EXPECT_EQ(sum.real().value, 0x1p-100);
    EXPECT_EQ(sum.real().rest, 0);

    // (2^60 + 1)^2 - 2^120 - 2^61 = 1
    Exact root(0x1p60);
    root += 1.0;
    Exact square = root * root;
    square += -0x1p120;
    square += -0x1p61;
    EXPECT_EQ(square.real().value, 1);
}

TEST(Exact, RoundsAsIeeeDoes) {
    struct Case {
        const char* why;
        Real exact;
        uint32_t want;
    };
    constexpr Case kCases[] = {
        {"a tie goes down to even", {0x1.01p0}, 0x3F80},  {"a tie goes up to even", {0x1.03p0}, 0x3F82},
        {"just above a tie", {0x1.01p0, 1}, 0x3F81},      {"just beyond a negative tie", {-0x1.01p0, -1}, 0xBF81},
        {"the least denormal", {0x1.8p-134}, 0x0001},     {"half of it keeps its sign", {-0x1p-134}, 0x8000},
        {"the last tie overflows", {0x1.FFp127}, 0x7F80}, {"just below it does not", {0x1.FFp127, -1}, 0x7F7F},
    };
    for (const Case& c : kCases) {
        EXPECT_EQ(nearest_even(c.exact, Encoding::Bfloat16).bits, c.want << 16) << c.why;
    }
}

TEST(Reasons, EveryDifferenceFromIeeeHasOne) {
    std::mt19937 random(1);
    for (int i = 0; i < 200'000; ++i) {
        const Encoding format = i % 5 == 0 ? Encoding::Float32 : Encoding::Bfloat16;
        const auto operand = [&] {
            constexpr std::array<uint32_t, 8> kExponents{0, 1, 64, 120, 127, 128, 254, 255};
            const auto bits = static_cast<uint32_t>(random() & (random() % 4 == 0 ? numerics::kSignBit : ~0U));
            const uint32_t number = numerics::sfpu_set_exponent(bits, kExponents[random() % kExponents.size()]);
            return format == Encoding::Bfloat16 ? number & numerics::kBf16Mask : number;
        };
        const Arithmetic operation{static_cast<BinaryOp>(i % 3), operand(), operand(), static_cast<DestWidth>(i % 2),
                                   static_cast<MathFidelity>(std::array{0, 2, 3, 4}[random() % 4])};
        for (const Route route : routes_for(operation, format)) {
            ASSERT_EQ(reasons_by(route, operation).empty(),
                      same_result(result_by(route, operation).bits, ieee_result(operation).bits))
                << std::hex << operation.a << ' ' << symbol_of(operation.op) << ' ' << operation.b << " by route "
                << static_cast<int>(route) << " in round " << std::dec << i;
        }
    }
}

TEST(Trace, AWriteThatWasNotSeenBreaksTheLink) {
    Memories memories(Grid{1, 1});
    const ByteAddress from{.offset = 0x20000};
    const ByteAddress to{.offset = 0x30000};
    const BytesWritten read{{}, BytesWritten::Cause::Read, to, 4, from};
    memories.l1[0].set_word({0x20000}, 7);
    const auto kind_given = [&](uint32_t final_bits) {
        Journal journal;
        journal.begin_program(memories);
        journal.on(read);
        Slicer slicer(bytes_at(to, 4), 1, 1);
        slicer.read(journal);
        Trace trace = slicer.take();
        Capture capture(trace);
        capture.begin_program(memories);
        capture.on(read);
        capture.finish(final_bits);
        return trace[0].kind;
    };
    EXPECT_EQ(kind_given(7), Value::Kind::Moved);
    EXPECT_EQ(kind_given(8), Value::Kind::Changed);
}

TEST(Trace, ChangesNoBitAndNoCycle) {
    Compiler compiler({TENSIM_TEST_CACHE});
    for (const char* name : {"tests/conformance/cases/scalar_floats.json", "examples/add_multiply/add_multiply.json"}) {
        const std::filesystem::path path = std::filesystem::path(TENSIM_SOURCE_DIR) / name;
        const Answer answer = explain_case({path, "out", {"1"}}, compiler, {});
        EXPECT_EQ(answer.run.status, CaseStatus::Passed);
        EXPECT_EQ(answer.run.cycles, run_case(path, compiler).cycles);
    }
}

}  // namespace
}  // namespace tensim::explain
