// Vectors of 16-bit numbers, two to a lane of lanes-inl.hpp. Highway includes this file once for each instruction set.
#if defined(TENSIM_PAIRS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TENSIM_PAIRS_INL
#undef TENSIM_PAIRS_INL
#else
#define TENSIM_PAIRS_INL
#endif

#include <array>

#include "sim/numerics/lanes-inl.hpp"

#if HWY_TARGET != HWY_SCALAR  // Its single lane cannot be split.

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {

using PairTag = hn::Repartition<int16_t, Tag>;
using UnsignedPairTag = hn::RebindToUnsigned<PairTag>;
using FloatTag = hn::Rebind<float, Tag>;
using Pairs = hn::Vec<PairTag>;

HWY_INLINE Pairs pairs(int value) { return hn::Set(PairTag(), static_cast<int16_t>(value)); }
HWY_INLINE Pairs as_pairs(Vec words) { return hn::BitCast(PairTag(), words); }
HWY_INLINE Vec as_words(Pairs halves) { return hn::BitCast(Tag(), halves); }
HWY_INLINE auto as_float(Vec bits) { return hn::BitCast(FloatTag(), bits); }  // Unlike `as_floats`, it never flushes.
HWY_INLINE auto as_unsigned(Pairs value) { return hn::BitCast(UnsignedPairTag(), value); }
HWY_INLINE Pairs unless_zero(Pairs test, Pairs value) { return hn::IfThenZeroElse(hn::Eq(test, pairs(0)), value); }
HWY_INLINE Pairs high_halves(Vec first, Vec second) {
    return hn::OddEven(as_pairs(second), as_pairs(hn::ShiftRight<16>(first)));
}

// `x - y`, or 0 if that is negative. Both are unsigned.
HWY_INLINE Pairs surplus(Pairs x, Pairs y) {
    return hn::BitCast(PairTag(), hn::SaturatedSub(as_unsigned(x), as_unsigned(y)));
}

HWY_INLINE Pairs signed_like(Pairs value, Pairs sign) {
    const Pairs ones = hn::ShiftRight<15>(sign);
    return hn::Sub(hn::Xor(value, ones), ones);
}

HWY_INLINE Pairs exponents_of(Pairs bf16) { return hn::And(hn::ShiftRight<7>(bf16), pairs(0xFF)); }

// `2^kTop >> (largest - exponent)`. Only AVX-512 can shift each number by a count of its own, however large.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
template <int kTop>
HWY_INLINE Pairs scale_for(Pairs exponent, Pairs largest) {
    return hn::BitCast(PairTag(), hn::Shr(as_unsigned(pairs(1 << kTop)), as_unsigned(hn::Sub(largest, exponent))));
}
#else
// 2 to the power of `n - 1` for n from 1 to 16, and 0 for 0. The high byte is looked up 8 places lower.
HWY_INLINE Pairs power_of_two(Pairs n) {
    alignas(16) static constexpr std::array<uint8_t, 16> kPowers{1, 2, 4, 8, 16, 32, 64, 128};
    const hn::Repartition<uint8_t, Tag> bytes;
    alignas(16) static constexpr std::array<uint8_t, 16> kLowBytes{0, 0, 2,  2,  4,  4,  6,  6,
                                                                   8, 8, 10, 10, 12, 12, 14, 14};
    const auto twice = hn::TableLookupBytes(hn::BitCast(bytes, n), hn::LoadDup128(bytes, kLowBytes.data()));
    const Pairs places = hn::Sub(hn::BitCast(PairTag(), twice), pairs(0x0901));
    return hn::BitCast(PairTag(),
                       hn::TableLookupBytesOr0(hn::LoadDup128(bytes, kPowers.data()), hn::BitCast(bytes, places)));
}

template <int kTop>
HWY_INLINE Pairs scale_for(Pairs exponent, Pairs largest) {
    return power_of_two(hn::Max(hn::Sub(exponent, hn::Sub(largest, pairs(kTop + 1))), pairs(0)));
}
#endif

// A bfloat16 with the top bit of `sign`, from an unsigned `magnitude` whose bit 10 has the weight of `exponent`.
HWY_INLINE Pairs rounded_into_dest(Pairs sign, Pairs magnitude, Pairs exponent) {
    const Vec rounding_and_bias = splat((1U << 15) - (uint32_t{kExponentBias} << 23));
    const auto rounded = [&](Vec value)
                             HWY_ATTR { return hn::Add(as_float_bits(masked(value, 0xFFFF)), rounding_and_bias); };
    const Pairs bits = high_halves(rounded(as_words(magnitude)), rounded(hn::ShiftRight<16>(as_words(magnitude))));
    const Pairs scaled = surplus(hn::Add(bits, hn::ShiftLeft<7>(exponent)), pairs(10 << 7));
    const Pairs finite = hn::BitCast(PairTag(), hn::Min(as_unsigned(scaled), as_unsigned(pairs(kInfinity >> 16))));
    const auto stays = hn::AndNot(hn::Eq(magnitude, pairs(0)), hn::Gt(finite, pairs(0x7F)));
    return hn::IfThenElseZero(stays, hn::OrAnd(finite, sign, pairs(-0x8000)));
}

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
#endif
