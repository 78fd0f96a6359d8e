#include <gtest/gtest.h>

#include "sim/sfpu/library/sweep.hpp"
#include "sim/sfpu/routine.hpp"
#include "sim/sfpu/setup.hpp"

namespace tensim::sfpu {
namespace {

using numerics::kSignBit;

constexpr uint32_t word(float value) { return std::bit_cast<uint32_t>(value); }

// Worked by hand from ttsim's SFP* instructions. An operation on constants is done at once.
TEST(LanePrimitives, GiveTheWorkedResults) {
    const Float negative_nan = -kNan;
    const std::tuple<const char*, Value, uint32_t> cases[] = {
        {"(1 + 2^-12)^2 - 1 keeps its lowest bit", mad(0x1.001p0F, 0x1.001p0F, -1.0F), word(0x1.0008p-11F)},
        {"a denormal operand is zero", Float(0x1p-127F) * 0x1p100F, 0},
        {"a product adds +0", Float(-0.0F) * 1.0F, 0},
        {"there is one NaN", negative_nan + 1.0F, 0x7FC0'0000},
        {"abs leaves NaN alone", abs(negative_nan), 0xFFC0'0000},
        {"-0 is less than +0", min(0.0F, -0.0F), kSignBit},
        {"NaN lies beyond infinity", max(kInfinity, kNan), 0x7FC0'0000},
        {"1 is in the interval around 257/256", approx_reciprocal(1.0F), word(255.0F / 256)},
        {"a denormal has no finite reciprocal", approx_reciprocal(-0x1p-127F), 0xFF80'0000},
        {"a reciprocal is never denormal", approx_reciprocal(0x1p126F), 0},
        {"a tie goes away from zero", round_to_bf16(-0x1.01p0F), word(-0x1.02p0F)},
        {"or to even in integer steps", round_to_bf16_even(-0x1.01p0F), word(-1.0F)},
        {"rounding makes NaN infinite", round_to_bf16(negative_nan), 0xFF80'0000},
        {"integers are in sign and magnitude", round_to_signed(-2.5F, 127), kSignBit | 3},
        {"but never -0", round_to_signed(-0.25F, 127), 0},
        {"an unsigned one saturates its magnitude", round_to_unsigned(-300.0F, 255), 255},
        {"2^24 + 1 ties to even", sign_magnitude_to_float(kSignBit | 0x100'0001), word(-0x1p24F)},
        {"an exponent wraps", add_exponent(0.0F, -1), 0x7F80'0000},
        {"except that of infinity", add_exponent(kInfinity, -1), 0x7F80'0000},
        {"zero has the implicit bit", significand(0.0F), 0x80'0000},
        {"a count is modulo 32", shift(1, 33), 2},
        {"a negative count goes right", shift_arithmetic(-8, -2), 0xFFFF'FFFE},
        {"a comparison can overflow", Int(0x7FFF'FFFF) < Int(-1), ~0U},
        {"a 23-bit product drops bit 23", multiply23_high(0xC0'0000, 0x40'0000), 0x20'0000},
        {"the middle line is 0.5 |x| + 0.25", lookup3(-1.5F, {0, 0x1020, 0}), word(1.0F)},
        {"the constant term comes first", polynomial(2.0F, {1.0F, 0.0F, 3.0F}), word(13.0F)},
    };
    for (const auto& [why, value, want] : cases) {
        EXPECT_EQ(value.word, want) << why;
    }
}

class Programs : public testing::Test {
protected:
    std::shared_ptr<const Program> get(const Entry& entry) {
        return cache.get(entry, request, [this](uint32_t /*address*/, uint32_t /*bytes*/) { return std::span(l1); });
    }

    sfpu::Setup::Readiness run(const Entry& entry) {
        request.constants = setup.constants();
        return setup.apply(*get(entry));
    }

    ProgramCache cache;
    Request request;
    sfpu::Setup setup;
    std::array<uint8_t, 1> l1{};
};

constexpr Entry kScale{"scale", [](Routine& r) { unary(r, [&](Float x) { return x * r.constant(1); }); }};
constexpr Entry kScaleInit{"scale_init", [](Routine& r) { r.set_constant(1, Float(3.0F)); }};
constexpr Entry kPlainInit{"plain_init", plain_init};

TEST_F(Programs, AreSharedUntilSomethingThatTheyReadChanges) {
    const auto first = get(kScale);
    request.arguments[1] = 77;
    EXPECT_EQ(get(kScale), first) << "the routine has one argument";
    const Request same = request;
    for (const auto change :
         {+[](Request& r) { r.arguments[0] = 1; }, +[](Request& r) { r.constants[1] = 1; },
          +[](Request& r) { r.width = numerics::DestWidth::Bits32; }, +[](Request& r) { r.math_approx_mode = true; }}) {
        request = same;
        change(request);
        EXPECT_NE(get(kScale), first);
    }
}

TEST_F(Programs, TellApartAnArgumentThatIsReadOnlyInSomeModes) {
    static constexpr Entry kChoose{"choose", [](Routine& r) { r.store(r.flag(0) ? r.arg(1) : 0, 1.0F); }};
    EXPECT_EQ(get(kChoose)->highest_slot, 0U);
    for (const uint32_t slot : {2U, 5U, 2U}) {
        request.arguments = {1, slot};
        EXPECT_EQ(get(kChoose)->highest_slot, slot);
    }
}

TEST_F(Programs, FollowL1) {
    static constexpr Entry kSteered{"steered", [](Routine& r) { r.store(r.read_l1(0, 1)[0], 1.0F); }};
    EXPECT_EQ(get(kSteered)->highest_slot, 0U);
    l1[0] = 3;
    EXPECT_EQ(get(kSteered)->highest_slot, 3U);
}

TEST_F(Programs, AreForgottenWhenThereAreTooMany) {
    const std::weak_ptr<const Program> first = get(kScale);
    EXPECT_FALSE(first.expired());
    while (++request.arguments[0] < 30'000) {
        get(kScale);
    }
    EXPECT_TRUE(first.expired());
}

TEST_F(Programs, DropWhatReachesNoStore) {
    static constexpr Entry kWasteful{"wasteful",
                                     [](Routine& r) { r.store(0, select(Mask(true), r.load(1), -r.load(2))); }};
    EXPECT_EQ(get(kWasteful)->instructions, 2U * 32) << "a load and a store for each entry";
}

TEST_F(Programs, AreRefusedWhenTheyHaveNoEnd) {
    static constexpr Entry kEndless{"endless", [](Routine& r) {
                                        for (Float x = r.load(0);;) {
                                            x = -x;
                                        }
                                    }};
    EXPECT_THROW(get(kEndless), Unsupported);
}

TEST_F(Programs, FindTheConstantsThatAnInitHasLeft) {
    EXPECT_TRUE(get(kScale)->reads_unset_constant);
    for (const Entry* entry : {&kScaleInit, &kPlainInit, &kScale}) {
        run(*entry);
    }
    EXPECT_EQ(setup.constants()[1], word(3.0F));
    EXPECT_FALSE(setup.constants()[0]);
    EXPECT_FALSE(get(kScale)->reads_unset_constant);
}

TEST_F(Programs, KnowWhetherAPreparationIsIntact) {
    using enum sfpu::Setup::Readiness;
    static constexpr Entry kLookup{"lookup", [](Routine& r) {
                                       r.needs("table");
                                       r.store(0, 1.0F);
                                   }};
    static constexpr Entry kLookupInit{"lookup_init", [](Routine& r) { r.prepares("table"); }};
    EXPECT_EQ(run(kLookup), Missing);
    const std::pair<const Entry*, sfpu::Setup::Readiness> cases[] = {
        {&kLookup, Ready}, {&kPlainInit, Ready}, {&kScaleInit, Disturbed}, {&kScale, Disturbed}};
    for (const auto& [between, want] : cases) {
        run(kLookupInit);
        run(*between);
        EXPECT_EQ(run(kLookup), want) << between->name;
    }
}

TEST_F(Programs, SweepByTheStepOfTheirOwnThread) {
    static constexpr Entry kInit{"init", [](Routine& r) { r.set_stepping(r.arg(0), static_cast<Thread>(r.arg(1))); }};
    static constexpr Entry kFill{"fill", [](Routine& r) { sweep(r, {}, [&] { r.store(0, 1.0F); }); }};
    const auto after_init = [&](uint32_t entries, Thread thread) {
        request.arguments = {entries, static_cast<uint32_t>(thread)};
        run(kInit);
        run(kFill);
        return get(kFill);
    };
    EXPECT_TRUE(after_init(1, Thread::Pack)->reads_unset_constant);
    EXPECT_EQ(after_init(1, Thread::Math)->highest_slot, 0U);
    EXPECT_EQ(after_init(2, Thread::Math)->highest_slot, 1U) << "the last face runs on into the next tile";
}

}  // namespace
}  // namespace tensim::sfpu
