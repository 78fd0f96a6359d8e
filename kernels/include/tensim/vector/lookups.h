// SFPI's tables of lines. A table's numbers have 8, 16 or 32 bits.
#pragma once

#include "tensim/vector/operators.h"

namespace sfpi {

enum class LutSign { Retain, Update };
enum class LutMode { Fp8x3, Fp16x3, Fp32x3, Fp16x6_HWM3, Fp16x6_HWM4 };

namespace impl_ {

// The nearest number that a table can hold, with ties away from zero. Zero has a code of its own.
template <unsigned kBits>
TENSIM_API constexpr uint32_t table_code(float number) {
    constexpr unsigned kFractionBits = kBits == 8 ? 4 : 10;
    const uint32_t word = __builtin_bit_cast(uint32_t, number);
    const uint32_t rounded = ((word << 1 >> (23 - kFractionBits)) + 1) >> 1;
    const uint32_t fraction = rounded % (1U << kFractionBits);
    const uint32_t exponent = rounded >> kFractionBits;
    const uint32_t sign = word >> 31 << (kBits - 1);
    if (kBits == 8) {
        return sign | (exponent < 121 ? 0xFF : exponent > 127 ? 0x0F : (127 - exponent) << 4 | fraction);
    }
    return sign | (exponent < 112 ? 0x7C00 : exponent > 142 ? 0x7BFF : (exponent - 112) << 10 | fraction);
}

// A slope lies above its intercept. Of two slopes or two intercepts, the first is the lower.
enum class Pairing { Line, Slopes, Intercepts };

template <unsigned kBits, Pairing kPairing>
class Pair {
public:
    // Floats are rounded, and integers are codes.
    template <typename A, typename B>
    TENSIM_API constexpr Pair(A first, B second)
        : word_(kPairing == Pairing::Line ? code_of(first) << kBits | code_of(second)
                                          : code_of(second) << kBits | code_of(first)) {}

    TENSIM_API constexpr uint32_t get() const { return word_; }

private:
    template <typename T>
    TENSIM_API static constexpr uint32_t code_of(T number) {
        if constexpr (std::is_floating_point_v<T>) {
            return table_code<kBits>(number);
        } else if constexpr (std::is_same_v<T, Pair<kBits, Pairing::Line>>) {
            return (number.get() >> (kPairing == Pairing::Slopes ? kBits : 0)) % (1U << kBits);
        } else {
            return static_cast<uint32_t>(number) % (1U << kBits);
        }
    }

    uint32_t word_;
};

template <typename Scalar>
struct Pairs : vVal {
    static constexpr Kind kKind = Kind::Table;
    TENSIM_API explicit Pairs(sfpu_t value) : vVal(value) {}
    TENSIM_API explicit Pairs(Scalar pair) : vVal(constant(pair.get())) {}
    template <typename A, typename B>
    TENSIM_API Pairs(A first, B second) : Pairs(Scalar(first, second)) {}
};

TENSIM_API vFloat look_up(vFloat x, uint32_t mode, LutSign sign, vVal a0, vVal a1, vVal a2, vVal b0 = {}, vVal b1 = {},
                          vVal b2 = {}) {
    issue(Op::Arguments, 0, a0.handle, a1.handle, a2.handle);
    issue(Op::Arguments, 4, b0.handle, b1.handle, b2.handle);
    return sfpu_t{issue(Op::Lookup, mode | (sign == LutSign::Retain ? SFPLUT_MOD0_SGN_RETAIN : 0), x.handle)};
}

}  // namespace impl_

using sLut8si = impl_::Pair<8, impl_::Pairing::Line>;
using sLut16si = impl_::Pair<16, impl_::Pairing::Line>;
using sLut16ss = impl_::Pair<16, impl_::Pairing::Slopes>;
using sLut16ii = impl_::Pair<16, impl_::Pairing::Intercepts>;
using vLut8si = impl_::Pairs<sLut8si>;
using vLut16si = impl_::Pairs<sLut16si>;
using vLut16ss = impl_::Pairs<sLut16ss>;
using vLut16ii = impl_::Pairs<sLut16ii>;

struct sLut32si {
    TENSIM_API vFloat s() const { return slope; }
    TENSIM_API vFloat i() const { return intercept; }
    float slope, intercept;
};

struct vLut32si {
    TENSIM_API vLut32si(vFloat s, vFloat i) : slope(s), intercept(i) {}
    TENSIM_API vLut32si(sLut32si line) : vLut32si(line.s(), line.i()) {}
    vFloat slope, intercept;
};

TENSIM_API vFloat lut(vFloat v, vLut8si si0, vLut8si si1, vLut8si si2, LutSign signedness = LutSign::Retain) {
    return impl_::look_up(v, impl_::abi::kLookup8, signedness, si0, si1, si2);
}

TENSIM_API vFloat lut(vFloat v, vLut16si si0, vLut16si si1, vLut16si si2, LutSign signedness = LutSign::Retain) {
    return impl_::look_up(v, SFPLUTFP32_MOD0_FP16_3ENTRY_TABLE, signedness, si0, si1, si2);
}

TENSIM_API vFloat lut(vFloat v, vLut32si si0, vLut32si si1, vLut32si si2, LutSign signedness = LutSign::Retain) {
    return impl_::look_up(v, SFPLUTFP32_MOD0_FP32_3ENTRY_TABLE, signedness, si0.slope, si1.slope, si2.slope,
                          si0.intercept, si1.intercept, si2.intercept);
}

template <LutMode Mode = LutMode::Fp16x6_HWM3>
TENSIM_API vFloat lut(vFloat v, vLut16ss s01, vLut16ii i01, vLut16ss s23, vLut16ii i23, vLut16ss s45, vLut16ii i45,
                      LutSign signedness = LutSign::Retain) {
    static_assert(Mode >= LutMode::Fp16x6_HWM3, "a table of six lines has one of two modes");
    const unsigned mode =
        Mode == LutMode::Fp16x6_HWM3 ? SFPLUTFP32_MOD0_FP16_6ENTRY_TABLE1 : SFPLUTFP32_MOD0_FP16_6ENTRY_TABLE2;
    return impl_::look_up(v, mode, signedness, s01, s23, s45, i01, i23, i45);
}

}  // namespace sfpi
