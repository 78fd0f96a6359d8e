// SFPI's functions on the fields of floats, on integers, and across lanes.
#pragma once

#include "tensim/vector/operators.h"

namespace sfpi {

enum class ExponentMode { Unbiased, Biased };
enum class MantissaMode { FractionOnly, WithUnitBit, ImplicitOne = WithUnitBit };
enum class LdexpMode { Correct, Fast };
enum class LZMode { All, IgnoreSign };
enum class ShiftMode { Logical, Arithmetic };
enum class FractionalHalf { Low, High };
enum class RecipMode { All, IfNegative };

namespace impl_ {

// The types whose top bit is a sign of its own, and what a type becomes once it has one.
template <typename T>
concept HasSign = VectorOf<T, Kind::Float, Kind::SignMagnitude>;
template <typename T>
using WithSign = std::conditional_t<HasSign<T>, T, vSMag>;

template <typename T>
concept Ordered = HasSign<T> || VectorOf<T, Kind::Magnitude>;

// Swaps order by sign and magnitude, which is the reverse of the unsigned order where the top bit is set.
TENSIM_API vUInt unsigned_extreme(vUInt x, uint32_t bound, bool least) {
    const uint32_t flip = bound >> 31 != 0 ? 0 : ~0UL;
    return vUInt(apply(least == (flip != 0) ? Op::Min : Op::Max, x ^ flip, constant(bound ^ flip))) ^ flip;
}

}  // namespace impl_

TENSIM_API vInt exexp(vFloat v, ExponentMode mode = ExponentMode::Unbiased) {
    return impl_::apply(impl_::Op::Exponent, v, vInt(mode == ExponentMode::Biased ? 0 : 127));
}

TENSIM_API vMag exman(vFloat v, MantissaMode mode = MantissaMode::FractionOnly) {
    return vMag(impl_::apply(impl_::Op::Mantissa, v, vInt(mode == MantissaMode::FractionOnly ? 0 : 1 << 23)));
}

TENSIM_API vUInt exsgn(impl_::vVal v) { return as<vUInt>(v) >> 31; }

TENSIM_API vFloat setexp(vFloat v, vInt exp) { return impl_::apply(impl_::Op::SetExponent, v, exp); }
TENSIM_API vFloat copyexp(vFloat v, vFloat exp) { return setexp(v, exexp(exp, ExponentMode::Biased)); }
TENSIM_API vFloat addexp(vFloat in, int exp) { return impl_::apply(impl_::Op::AddExponent, in, vInt(exp)); }

TENSIM_API vFloat copyman(vFloat v, vFloat man) { return impl_::apply(impl_::Op::SetMantissa, v, man); }

template <
    impl_::VectorOf<impl_::Kind::Signed, impl_::Kind::Unsigned, impl_::Kind::Magnitude, impl_::Kind::SignMagnitude> T>
TENSIM_API vFloat setman(vFloat v, T man) {
    return copyman(v, as<vFloat>(man));
}

// The card's compiler puts a literal of 12 bits in the instruction, which takes it for the top of the mantissa.
TENSIM_API vFloat setman(vFloat v, unsigned man) {
    if (__builtin_constant_p(man) && man != 0 && man < 0x1000) {
        return impl_::sfpu_t{
            impl_::issue(impl_::Op::SetMantissa, impl_::abi::kUnverified, v.handle, vUInt(man << 11).handle)};
    }
    return setman(v, vUInt(man));
}

template <impl_::Vector T, impl_::Vector Sign>
TENSIM_API impl_::WithSign<T> copysgn(T v, Sign sgn) {
    return impl_::WithSign<T>(impl_::apply(impl_::Op::SetSign, v, sgn));
}

template <impl_::Vector T>
requires(T::kKind != impl_::Kind::Signed) TENSIM_API impl_::WithSign<T> setsgn(T v, int sgn) {
    return copysgn(v, vUInt(static_cast<uint32_t>(sgn) << 31));
}

template <impl_::HasSign T, impl_::Vector Sign>
TENSIM_API T setsgn2(T v, Sign sgn) {
    return copysgn(v, as<vUInt>(sgn) << 31);
}

TENSIM_API vFloat ldexp(vFloat in, vInt scale, LdexpMode mode = LdexpMode::Correct) {
    return mode == LdexpMode::Correct ? in * setexp(0.0F, scale + 127)
                                      : setexp(in, scale + exexp(in, ExponentMode::Biased));
}

TENSIM_API vFloat ldexp(vFloat in, int scale, LdexpMode mode = LdexpMode::Correct) {
    return mode == LdexpMode::Correct ? ldexp(in, vInt(scale)) : addexp(in, scale);
}

TENSIM_API vFloat abs(vFloat v) { return impl_::apply(impl_::Op::AbsFloat, v); }

template <impl_::WholeVector T>
TENSIM_API vMag abs(T v) {
    return vMag(impl_::apply(impl_::Op::IntAbs, v));
}

template <impl_::VectorOf<impl_::Kind::SignMagnitude> T>
TENSIM_API vMag abs(T v) {
    return as<vMag>(setsgn(v, 0));
}

template <impl_::Vector T>
TENSIM_API vMag lz(T v, LZMode mode = LZMode::All) {
    const vUInt bits = as<vUInt>(v);
    return vMag(impl_::apply(impl_::Op::LeadingZeros, mode == LZMode::All ? bits : bits & 0x7FFF'FFFF));
}

// Left, or right for a negative amount.
template <impl_::WholeVector T>
TENSIM_API impl_::Bits<T, T> shft(T v, vInt amt,
                                  ShiftMode mode = T::kKind == impl_::Kind::Signed ? ShiftMode::Arithmetic
                                                                                   : ShiftMode::Logical) {
    return impl_::apply(mode == ShiftMode::Logical ? impl_::Op::Shift : impl_::Op::ShiftArithmetic, v, amt);
}

template <impl_::Vector A, impl_::Vector B>
TENSIM_API vMag fractional_mul(A a, B b, FractionalHalf half = FractionalHalf::Low) {
    return vMag(impl_::apply(half == FractionalHalf::Low ? impl_::Op::Multiply23Low : impl_::Op::Multiply23High, a, b));
}

TENSIM_API vBool is_zero(vFloat v) { return (as<vUInt>(v) & 0x7FFF'FFFF) == 0; }
TENSIM_API vBool is_inf(vFloat v) { return (as<vUInt>(v) & 0x7FFF'FFFF) == 0x7F80'0000; }
TENSIM_API vBool is_nan(vFloat v) { return (as<vUInt>(v) & 0x7FFF'FFFF) > 0x7F80'0000; }
TENSIM_API vBool is_finite(vFloat v) { return exexp(v) != 128; }
TENSIM_API vBool is_subnormal(vFloat v) { return exexp(v) == -127 && !is_zero(v); }
TENSIM_API vBool is_normal(vFloat v) { return exexp(v) != -127 && is_finite(v); }
TENSIM_API vBool is_neg(vFloat v) { return as<vInt>(v) < 0; }
TENSIM_API vBool is_pos(vFloat v) { return as<vInt>(v) >= 0; }

template <impl_::Ordered T>
TENSIM_API T min(T a, T b) {
    return T(impl_::apply(impl_::Op::Min, a, b));
}

template <impl_::Ordered T>
TENSIM_API T max(T a, T b) {
    return T(impl_::apply(impl_::Op::Max, a, b));
}

TENSIM_API vFloat min(vFloat a, vFloat b) { return min<vFloat>(a, b); }
TENSIM_API vFloat max(vFloat a, vFloat b) { return max<vFloat>(a, b); }

template <impl_::VectorOf<impl_::Kind::Unsigned, impl_::Kind::Magnitude> T>
TENSIM_API vUInt min(T x, unsigned c) {
    return impl_::unsigned_extreme(x, c, true);
}

template <impl_::VectorOf<impl_::Kind::Unsigned, impl_::Kind::Magnitude> T>
TENSIM_API vUInt max(T x, unsigned c) {
    return impl_::unsigned_extreme(x, c, false);
}

// The mask has a bit or a byte for each row of eight lanes. Where that is set, the greater comes first.
template <impl_::Ordered T>
TENSIM_API std::pair<T, T> min_max(T a, T b, uint32_t mask = 0) {
    const T low = min<T>(a, b);
    const T high = max<T>(a, b);
    if (mask == 0) {
        return {low, high};
    }
    const uint32_t bits = mask < 16 ? mask : (mask & 1) | (mask >> 7 & 2) | (mask >> 14 & 4) | (mask >> 21 & 8);
    const impl_::sfpu_t rows{impl_::issue(impl_::Op::Rows, bits)};
    return {T(impl_::apply(impl_::Op::Select, rows, high, low)), T(impl_::apply(impl_::Op::Select, rows, low, high))};
}

template <impl_::Vector T, typename Bound>
TENSIM_API auto clamp(T val, Bound lower, std::type_identity_t<Bound> upper) {
    return min(max(val, lower), upper);
}

TENSIM_API vFloat clamp(vFloat val, vFloat lower, vFloat upper) { return min(max(val, lower), upper); }
TENSIM_API vFloat symmetric_clamp(vFloat val, float bound) { return copysgn(min(abs(val), bound), val); }
TENSIM_API vFloat rectified_linear_unit(vFloat src) { return max(src, 0.0F); }

// The instruction is a use of both, as a copy would not be.
template <impl_::Vector T>
TENSIM_API void swap(T& a, T& b) {
    const T old_a(impl_::apply(impl_::Op::Or, a, a));
    a = T(impl_::apply(impl_::Op::Or, b, b));
    b = old_a;
}

TENSIM_API vInt rand() { return impl_::apply(impl_::Op::Random); }

TENSIM_API vFloat approx_recip(vFloat src, RecipMode mode = RecipMode::All) {
    const uint32_t doubt = mode == RecipMode::All ? 0 : impl_::abi::kUnverified;
    const vFloat estimate = impl_::sfpu_t{impl_::issue(impl_::Op::ApproxReciprocal, doubt, src.handle)};
    return mode == RecipMode::All
               ? estimate
               : vFloat(impl_::apply(impl_::Op::Select, as<vInt>(src) >> 31, setsgn(estimate, 0), src));
}

TENSIM_API vFloat approx_exp(vFloat /*src*/) { return impl_::sfpu_t{tensim::unmodelled("`approx_exp`")}; }

// The constant term comes first.
TENSIM_API vFloat polynomial(vFloat /*x*/) { return 0.0F; }

template <typename First, typename... Rest>
TENSIM_API vFloat polynomial(vFloat x, First first, Rest... rest) {
    const vFloat term = first;
    if constexpr (sizeof...(rest) == 0) {
        return term;
    } else {
        return term + x * polynomial(x, rest...);
    }
}

// Row j of the i-th vector changes places with row i of the j-th.
template <impl_::Vector T>
TENSIM_API void subvec_transp(T& a, T& b, T& c, T& d) {
    const auto result = [=](uint32_t which) __attribute__((always_inline, nodebug)) {
        return T(impl_::sfpu_t{impl_::issue(impl_::Op::Transpose, which, a.handle, b.handle, c.handle, d.handle)});
    };
    a = result(0);
    b = result(1);
    c = result(2);
    d = result(3);
}

TENSIM_API impl_::sfpu_t subvec_shflror1(const impl_::vVal& src) {
    return {impl_::issue(impl_::Op::Rotate, 0, src.handle)};
}
TENSIM_API impl_::sfpu_t subvec_shflshr1(const impl_::vVal& src) {
    return {impl_::issue(impl_::Op::Rotate, 1, src.handle)};
}

namespace impl_ {

TENSIM_API sfpu_t multiply_add(sfpu_t a, sfpu_t b, sfpu_t c, unsigned negations) {
    tensim::refuse_if(negations > 3, "`__builtin_rvtt_sfpmad` with a register chosen by LREG 7");
    return {issue(Op::MultiplyAdd, negations, a.handle, b.handle, c.handle)};
}

}  // namespace impl_
}  // namespace sfpi

// The one builtin that kernels commonly call, to fuse where the compiler would not.
#define __builtin_rvtt_sfpmad ::sfpi::impl_::multiply_add
