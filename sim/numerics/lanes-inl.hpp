// Vector forms of float_bits.hpp, fpu.hpp and sfpu.hpp. Highway includes this file once for each instruction set.
// Lanes are signed, so that comparisons need no casts; the host's floats serve only where they give the same bits.
#if defined(TENSIM_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TENSIM_LANES_INL
#undef TENSIM_LANES_INL
#else
#define TENSIM_LANES_INL
#endif

#include <hwy/highway.h>

#include "sim/numerics/float_bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<int32_t>;
using Vec = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;

HWY_INLINE Vec splat(uint32_t bits) { return hn::Set(Tag(), static_cast<int32_t>(bits)); }
HWY_INLINE Vec masked(Vec bits, uint32_t mask) { return hn::And(bits, splat(mask)); }
HWY_INLINE Vec load_lanes(const uint32_t* lanes) { return hn::Load(Tag(), reinterpret_cast<const int32_t*>(lanes)); }
HWY_INLINE Vec load_lanes(const uint16_t* high_halves) {
    return hn::ShiftLeft<16>(hn::PromoteTo(Tag(), hn::Load(hn::Rebind<uint16_t, Tag>(), high_halves)));
}
HWY_INLINE Mask is_zero(Vec value) { return hn::Eq(value, splat(0)); }
HWY_INLINE Vec magnitudes(Vec bits) { return masked(bits, ~kSignBit); }
HWY_INLINE Vec exponents(Vec bits) { return hn::ShiftRight<23>(magnitudes(bits)); }
HWY_INLINE Mask is_tiny(Vec bits) { return is_zero(masked(bits, kInfinity)); }
HWY_INLINE Mask is_nans(Vec bits) { return hn::Gt(magnitudes(bits), splat(kInfinity)); }
HWY_INLINE Vec flushed(Vec bits) { return hn::IfThenZeroElse(is_tiny(bits), bits); }
HWY_INLINE Vec flushed_keeping_sign(Vec bits) { return hn::IfThenElse(is_tiny(bits), masked(bits, kSignBit), bits); }

HWY_INLINE Vec significands(Vec bits) {
    return hn::IfThenZeroElse(is_tiny(bits), hn::Or(masked(bits, kFractionMask), splat(kImplicitBit)));
}

// `value`, negated where `sign` has its top bit set.
HWY_INLINE Vec with_sign(Vec value, Vec sign) {
    const Vec ones = hn::ShiftRight<31>(sign);
    return hn::Sub(hn::Xor(value, ones), ones);
}

// Exact for integers of at most 24 significant bits.
HWY_INLINE Vec as_float_bits(Vec value) { return hn::BitCast(Tag(), hn::ConvertTo(hn::Rebind<float, Tag>(), value)); }

HWY_INLINE Vec rounded_to_bf16_even(Vec bits) {
    return masked(hn::Add(hn::Add(bits, splat(0x7FFF)), masked(hn::ShiftRight<16>(bits), 1)), kBf16Mask);
}

HWY_INLINE Vec packed_bf16(Vec dest) {
    const Vec number = hn::Or(masked(dest, kSignBit), hn::Min(magnitudes(dest), splat(kInfinity)));
    return masked(flushed(hn::Add(number, splat(0x8000))), kBf16Mask);
}

namespace fpu {

struct Term {
    Vec sign;
    Vec exponent;
    Vec magnitude;
};

// `tie_down` is 1 where a tie rounds down. Doubling first lets a count of zero take the same path.
HWY_INLINE Vec drop_bits(Vec magnitude, Vec count, Vec tie_down) {
    const Vec doubled = hn::Max(hn::Sub(hn::Add(magnitude, magnitude), tie_down), splat(0));
    return hn::ShiftRight<1>(hn::Add(hn::Shr(doubled, hn::Min(count, splat(30))), splat(1)));
}

template <DestWidth kWidth>
HWY_INLINE Vec align(const Term& term, Vec exponent, Vec tie_down) {
    Vec aligned = drop_bits(term.magnitude, hn::Sub(exponent, term.exponent), tie_down);
    if constexpr (kWidth == DestWidth::Bits16) {
        aligned = masked(hn::Sub(hn::Add(aligned, splat(0x1000)), tie_down), kTf32Mask);
    }
    return with_sign(aligned, term.sign);
}

template <DestWidth kWidth>
HWY_INLINE Vec round_into_dest(const Term& sum) {
    Vec normal = splat(0);
    if constexpr (kWidth == DestWidth::Bits16) {
        normal = masked(hn::Add(as_float_bits(sum.magnitude), splat(0x8000)), kBf16Mask);
    } else {
        const Vec overflow = hn::ShiftRight<23>(as_float_bits(hn::ShiftRight<24>(sum.magnitude)));
        const Vec excess = hn::Max(hn::Sub(overflow, splat(kExponentBias - 1)), splat(0));
        normal = as_float_bits(hn::Shl(drop_bits(sum.magnitude, excess, splat(0)), excess));
    }
    const Vec exponent = hn::Add(hn::ShiftRight<23>(normal), hn::Sub(sum.exponent, splat(kExponentBias + 23)));
    const Vec finite = hn::Or(hn::ShiftLeft<23>(exponent), masked(normal, kFractionMask));
    const Vec magnitude = hn::IfThenElse(hn::Gt(exponent, splat(kMaxExponent - 1)), splat(kInfinity), finite);
    const Mask vanishes = hn::Or(is_zero(sum.magnitude), hn::Lt(exponent, splat(1)));
    return hn::IfThenZeroElse(vanishes, hn::Or(magnitude, masked(sum.sign, kSignBit)));
}

template <DestWidth kWidth>
HWY_INLINE Vec accumulate(const Term& term, Vec dest) {
    const Term old{dest, exponents(dest), significands(dest)};
    const Vec exponent = hn::Max(term.exponent, old.exponent);
    const Vec tie_down = masked(hn::ShiftRight<31>(term.sign), 1);
    const Vec sum = hn::Add(align<kWidth>(term, exponent, tie_down), align<kWidth>(old, exponent, splat(0)));
    return round_into_dest<kWidth>({sum, exponent, hn::Abs(sum)});
}

HWY_INLINE Term sum_of(Vec a, Vec b) {
    const Mask swap = hn::Lt(magnitudes(a), magnitudes(b));
    const Vec larger = hn::IfThenElse(swap, b, a);
    const Vec smaller = hn::IfThenElse(swap, a, b);
    const Vec gap = hn::Sub(exponents(larger), exponents(smaller));
    const Vec aligned = drop_bits(hn::ShiftRight<13>(significands(smaller)), gap, splat(0));
    const Vec sum = hn::Add(significands(larger), hn::ShiftLeft<13>(with_sign(aligned, hn::Xor(a, b))));
    return {larger, exponents(larger), sum};
}

// `round_into_dest<Bits16>(sum_of(a, b))` in half the instructions, for the commonest operation of all.
HWY_INLINE Vec narrow_sum(Vec a, Vec b) {
    const Vec larger = hn::Max(magnitudes(a), magnitudes(b));
    const Vec smaller = hn::Min(magnitudes(a), magnitudes(b));
    const Vec exponent = hn::ShiftRight<23>(larger);
    const Vec shift = hn::Min(hn::Sub(hn::Add(exponent, splat(12)), hn::ShiftRight<23>(smaller)), splat(31));
    const Vec aligned = hn::ShiftRight<1>(hn::Add(hn::Shr(significands(smaller), shift), splat(1)));
    const Vec sum = hn::Add(hn::ShiftRight<13>(significands(larger)), with_sign(aligned, hn::Xor(a, b)));
    const Vec rounding_and_bias = splat((1U << 15) - ((kExponentBias + 10U) << 23));
    const Vec half =
        hn::Add(hn::ShiftRight<16>(hn::Add(as_float_bits(sum), rounding_and_bias)), hn::ShiftLeft<7>(exponent));
    const Vec sign = masked(hn::IfThenElse(hn::Gt(larger, magnitudes(a)), b, a), kSignBit);
    const Vec result = hn::Or(hn::ShiftLeft<16>(hn::Min(half, splat(kInfinity >> 16))), sign);
    return hn::IfThenZeroElse(hn::Or(is_zero(sum), hn::Lt(half, splat(kImplicitBit >> 16))), result);
}

HWY_INLINE Term partial_product(Vec a, Vec b, unsigned phase) {
    const bool low_a = (phase & 1) != 0;
    const bool low_b = (phase & 2) != 0;
    const Vec bias = splat(kExponentBias + (low_a ? 5U : 0U) + (low_b ? 7U : 0U));
    const Vec exponent = hn::Sub(hn::Add(exponents(a), exponents(b)), bias);
    const Mask vanishes = hn::Or(hn::Or(is_tiny(a), is_tiny(b)), hn::Lt(exponent, splat(1)));
    const Vec slice_a = masked(hn::ShiftRightSame(significands(a), low_a ? 14 : 19), 0x1F);
    const Vec slice_b = low_b ? masked(hn::ShiftRight<10>(b), 0x78) : hn::ShiftRight<17>(significands(b));
    return {hn::Xor(a, b), hn::IfThenZeroElse(vanishes, exponent),
            hn::IfThenZeroElse(vanishes, hn::ShiftLeft<13>(hn::Mul(slice_a, slice_b)))};
}

}  // namespace fpu

namespace sfpu {

HWY_INLINE Vec shift_sticky(Vec value, Vec count) {
    const Vec kept = hn::Shr(value, count);
    return hn::Or(kept, hn::Min(hn::Sub(value, hn::Shl(kept, count)), hn::Min(kept, splat(1))));
}

// The 48-bit product less its 20 lowest bits, which leave a sticky bit. Built from halves to stay in 32-bit lanes.
HWY_INLINE Vec cut_product(Vec a, Vec b) {
    const Vec a_high = hn::ShiftRight<12>(a);
    const Vec b_high = hn::ShiftRight<12>(b);
    const Vec a_low = masked(a, 0xFFF);
    const Vec b_low = masked(b, 0xFFF);
    const Vec low = hn::Mul(a_low, b_low);
    const Vec middle = hn::Add(hn::Add(hn::Mul(a_high, b_low), hn::Mul(a_low, b_high)), hn::ShiftRight<12>(low));
    const Vec lost = hn::Or(masked(low, 0xFFF), masked(middle, 0xFF));
    return hn::Or(hn::Add(hn::ShiftLeft<4>(hn::Mul(a_high, b_high)), hn::ShiftRight<8>(middle)),
                  hn::Min(lost, splat(1)));
}

HWY_INLINE Vec non_finite_result(Vec a, Vec b, Vec c) {
    const Vec top = splat(kMaxExponent);
    const Mask infinite_factor = hn::Eq(hn::Max(exponents(a), exponents(b)), top);
    const Mask infinite_addend = hn::Eq(exponents(c), top);
    const Mask opposed = hn::And(infinite_addend, hn::Lt(hn::Xor(hn::Xor(a, b), c), splat(0)));
    const Mask invalid = hn::And(infinite_factor, hn::Or(hn::Or(is_tiny(a), is_tiny(b)), opposed));
    const Mask any_nan = hn::Or(hn::Or(is_nans(a), is_nans(b)), is_nans(c));
    const Vec infinity = hn::IfThenElse(infinite_addend, c, hn::Or(masked(hn::Xor(a, b), kSignBit), splat(kInfinity)));
    return hn::IfThenElse(hn::Or(invalid, any_nan), splat(kQuietNan), infinity);
}

HWY_INLINE Vec round_magnitude(Vec magnitude, Vec exponent) {
    // With the bit after the leading one cleared, the conversion cannot round up to the next exponent.
    const Vec leading = hn::ShiftRight<23>(as_float_bits(hn::AndNot(hn::ShiftRight<1>(magnitude), magnitude)));
    Vec excess = hn::Max(hn::Sub(leading, splat(kExponentBias + 26)), hn::Neg(splat(26)));
    exponent = hn::Add(exponent, excess);
    excess = hn::Add(excess, hn::IfThenElseZero(hn::Lt(exponent, splat(1)), splat(1)));
    const Vec normal = hn::Shl(shift_sticky(magnitude, hn::Max(excess, splat(0))), hn::Max(hn::Neg(excess), splat(0)));
    const Vec cut =
        hn::Or(hn::ShiftLeft<23>(hn::Max(exponent, splat(0))), masked(hn::ShiftRight<3>(normal), kFractionMask));
    const Vec carry = hn::ShiftRight<3>(hn::Add(hn::Add(masked(normal, 7), masked(cut, 1)), splat(3)));
    return hn::IfThenElse(hn::Gt(exponent, splat(kMaxExponent - 1)), splat(kInfinity), flushed(hn::Add(cut, carry)));
}

HWY_INLINE Vec multiply_add_in_integers(Vec a, Vec b, Vec c) {
    const Vec product_sign = hn::Xor(a, b);
    const Vec product_exponent = hn::Sub(hn::Add(exponents(a), exponents(b)), splat(kExponentBias));
    const Vec product = cut_product(significands(a), significands(b));
    const Vec exponent = hn::Max(product_exponent, exponents(c));
    const Vec product_gap = hn::Min(hn::Sub(exponent, product_exponent), splat(31));
    const Vec addend_gap = hn::Min(hn::Sub(exponent, exponents(c)), splat(31));
    const Vec sum = hn::Add(with_sign(shift_sticky(product, product_gap), product_sign),
                            with_sign(shift_sticky(hn::ShiftLeft<3>(significands(c)), addend_gap), c));
    const Vec zero = masked(hn::And(product_sign, c), kSignBit);
    Vec result =
        hn::IfThenElse(is_zero(sum), zero, hn::Or(masked(sum, kSignBit), round_magnitude(hn::Abs(sum), exponent)));
    const Mask no_product = hn::Or(is_zero(product), hn::Lt(product_exponent, splat(0)));
    result = hn::IfThenElse(no_product, hn::IfThenElse(is_tiny(c), zero, c), result);
    const Mask non_finite = hn::Gt(hn::Max(hn::Max(exponents(a), exponents(b)), exponent), splat(kMaxExponent - 1));
    return hn::AllFalse(Tag(), non_finite) ? result : hn::IfThenElse(non_finite, non_finite_result(a, b, c), result);
}

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128  // Their multiply-add is not fused.

HWY_INLINE Vec multiply_add(Vec a, Vec b, Vec c) { return multiply_add_in_integers(a, b, c); }
HWY_INLINE Vec multiply(Vec a, Vec b) { return multiply_add_in_integers(a, b, splat(0)); }

#else

using Floats = hn::Vec<hn::Rebind<float, Tag> >;

HWY_INLINE Floats as_floats(Vec bits) { return hn::BitCast(hn::Rebind<float, Tag>(), flushed_keeping_sign(bits)); }

// Between these exponents of the product, neither its rounding error nor any sum is denormal or infinite.
constexpr uint32_t kLeastPlainExponent = 52;
constexpr uint32_t kMostPlainExponent = 250;

HWY_INLINE Mask has_plain_product(Vec a, Vec b, Vec product_exponent, Vec other_exponent) {
    const Vec highest = hn::Max(hn::Max(exponents(a), exponents(b)), hn::Max(product_exponent, other_exponent));
    const Mask is_nothing = is_zero(hn::Min(exponents(a), exponents(b)));
    return hn::And(hn::Lt(highest, splat(kMostPlainExponent)),
                   hn::Or(is_nothing, hn::Gt(product_exponent, splat(kLeastPlainExponent))));
}

// The adder rounds to odd, three bits below the larger term's last. That leaves the result of a true fused operation if
// the product is a float32, or if only the product is so rounded and at most one leading bit cancels.
HWY_INLINE Vec multiply_add(Vec a, Vec b, Vec c) {
    const Floats x = as_floats(a);
    const Floats y = as_floats(b);
    const Vec fused = hn::BitCast(Tag(), hn::MulAdd(x, y, as_floats(c)));
    const Vec error = hn::BitCast(Tag(), hn::NegMulAdd(x, y, hn::Mul(x, y)));
    const Vec product_exponent = hn::Sub(hn::Add(exponents(a), exponents(b)), splat(kExponentBias));
    const Mask addend_is_whole = hn::Or(is_tiny(c), hn::Lt(product_exponent, hn::Add(exponents(c), splat(3))));
    const Mask keeps_size = hn::Gt(hn::Add(exponents(fused), splat(2)), hn::Max(product_exponent, exponents(c)));
    const Mask agrees = hn::Or(is_tiny(error), hn::And(addend_is_whole, keeps_size));
    const bool all_agree = hn::AllTrue(Tag(), hn::And(agrees, has_plain_product(a, b, product_exponent, exponents(c))));
    return all_agree ? fused : multiply_add_in_integers(a, b, c);
}

// `multiply_add(a, b, 0)`, which turns a product of -0 into +0.
HWY_INLINE Vec multiply(Vec a, Vec b) {
    const Vec product_exponent = hn::Sub(hn::Add(exponents(a), exponents(b)), splat(kExponentBias));
    if (!hn::AllTrue(Tag(), has_plain_product(a, b, product_exponent, product_exponent))) {
        return multiply_add_in_integers(a, b, splat(0));
    }
    return flushed(hn::BitCast(Tag(), hn::Mul(as_floats(a), as_floats(b))));
}

#endif

}  // namespace sfpu
}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
