// The spellings of older releases of SFPI, over today's. The bits are those of SFPI 7.87.
#pragma once

#include "tensim/vector/functions.h"
#include "tensim/vector/lookups.h"
#include "tensim/vector/registers.h"

namespace sfpi {
namespace impl_ {

// A way of rounding was a number, of which 0 is the nearest.
struct OlderRounding {
    TENSIM_API OlderRounding(RoundMode given) : mode(given) {}
    TENSIM_API OlderRounding(int number) : mode(static_cast<RoundMode>(number)) {}
    RoundMode mode;
};

template <float kValue>
struct Fixed {
    static constexpr Kind kKind = Kind::Float;
    TENSIM_API vFloat read() const { return kValue; }
    TENSIM_API operator vFloat() const { return read(); }
};

// It cuts a float short, and has no denormals.
TENSIM_API constexpr uint32_t float16_of(float value) {
    const uint32_t word = __builtin_bit_cast(uint32_t, value);
    const uint32_t size = std::clamp<uint32_t>(word << 1 >> 14, 112 << 10, (144 << 10) - 1) - (112 << 10);
    return (word >> 16 & 0x8000) | (size < 0x400 ? 0 : size);
}

struct OlderHalf {
    enum Format { fp16a, fp16b };
    static constexpr Kind kKind = Kind::Float;

    template <typename T>
    TENSIM_API OlderHalf(T value, Format format = fp16b) : format_(format) {
        if constexpr (std::is_floating_point_v<T>) {
            bits_ = format == fp16a ? float16_of(value) : sFloat16b(static_cast<float>(value)).get();
        } else {
            bits_ = value;
        }
    }

    TENSIM_API uint32_t get() const { return bits_; }
    TENSIM_API vFloat read() const { return format_ == fp16a ? vFloat(sFloat16a(bits_)) : vFloat(sFloat16b(bits_)); }
    TENSIM_API operator vFloat() const { return read(); }

private:
    uint32_t bits_;
    Format format_;
};

template <OlderHalf::Format kFormat>
struct OlderHalfOf : OlderHalf {
    template <typename T>
    TENSIM_API OlderHalfOf(T value) : OlderHalf(value, kFormat) {}
};

TENSIM_API vFloat older_lookup6(vFloat v, LutSign sign, int mode, vVal s01, vVal s23, vVal s45, vVal i01, vVal i23,
                                vVal i45) {
    const unsigned table = mode == 1 ? SFPLUTFP32_MOD0_FP16_6ENTRY_TABLE1 : SFPLUTFP32_MOD0_FP16_6ENTRY_TABLE2;
    return look_up(v, table, sign, s01, s23, s45, i01, i23, i45);
}

}  // namespace impl_

TENSIM_REMOVED("0.0f") constexpr impl_::Fixed<0.0F> vConst0;
TENSIM_REMOVED("1.0f") constexpr impl_::Fixed<1.0F> vConst1;
TENSIM_REMOVED("-1.0f") constexpr impl_::Fixed<-1.0F> vConstNeg1;
TENSIM_REMOVED("0.8373f") constexpr impl_::Fixed<0.8373F> vConst0p8373;

using s2vFloat16 TENSIM_REMOVED("sFloat16a or sFloat16b") = impl_::OlderHalf;
using s2vFloat16a TENSIM_REMOVED("sFloat16a") = impl_::OlderHalfOf<impl_::OlderHalf::fp16a>;
using s2vFloat16b TENSIM_REMOVED("sFloat16b") = impl_::OlderHalfOf<impl_::OlderHalf::fp16b>;

template <impl_::Vector T>
TENSIM_REMOVED("as<T>(x)")
TENSIM_API T reinterpret(impl_::vVal v) {
    return as<T>(v);
}

TENSIM_REMOVED("exexp(x, ExponentMode::Biased)") TENSIM_API vInt exexp_nodebias(vFloat v) {
    return exexp(v, ExponentMode::Biased);
}
TENSIM_REMOVED("exman(x, MantissaMode::WithUnitBit)") TENSIM_API vInt exman8(vFloat v) {
    return exman(v, MantissaMode::WithUnitBit);
}
TENSIM_REMOVED("exman(x)") TENSIM_API vInt exman9(vFloat v) { return exman(v); }
TENSIM_REMOVED("lz(x, LZMode::IgnoreSign)") TENSIM_API vInt lz_nosgn(impl_::vVal v) {
    return lz(v, LZMode::IgnoreSign);
}
TENSIM_REMOVED("copyman(x, y)") TENSIM_API vFloat setman(vFloat v, vFloat man) { return copyman(v, man); }

template <impl_::VectorOf<impl_::Kind::Signed> T>
TENSIM_REMOVED("setsgn(as<vSMag>(x), sign)")
TENSIM_API T setsgn(T v, int sgn) {
    return as<T>(setsgn(as<vSMag>(v), sgn));
}

template <impl_::Vector T, impl_::Vector Sign>
TENSIM_REMOVED("copysgn(x, y)")
TENSIM_API T setsgn(T v, Sign sgn) {
    return as<T>(copysgn(v, sgn));
}

template <bool uncond>
TENSIM_REMOVED("approx_recip(x, RecipMode)")
TENSIM_API vFloat approx_recip(vFloat src) {
    return approx_recip(src, uncond ? RecipMode::All : RecipMode::IfNegative);
}

template <impl_::Vector T>
TENSIM_REMOVED("swap(a, b)")
TENSIM_API void vec_swap(T& a, T& b) {
    sfpi::swap(a, b);
}

template <impl_::Vector T>
TENSIM_REMOVED("min_max(a, b)")
TENSIM_API void vec_min_max(T& a, T& b) {
    const auto [low, high] = min_max(as<vSMag>(a), as<vSMag>(b));
    a = as<T>(low);
    b = as<T>(high);
}

TENSIM_REMOVED("convert<vFloat>(as<vSMag>(x), rounding)")
TENSIM_API vFloat int32_to_float(vInt in, impl_::OlderRounding rounding = 1) {
    return convert<vFloat>(as<vSMag>(in), rounding.mode);
}

#define TENSIM_OLDER_CONVERSION(name, Result, Narrow)                      \
    TENSIM_REMOVED("convert<" #Narrow ">(x, rounding)")                    \
    TENSIM_API Result name(vFloat in, impl_::OlderRounding rounding = 1) { \
        return convert<Narrow>(in, rounding.mode).get();                   \
    }
// These two gave a vUInt, which kernels then reinterpreted, and later a vFloat.
TENSIM_OLDER_CONVERSION(float_to_fp16a, vFloat, vFloat16a)
TENSIM_OLDER_CONVERSION(float_to_fp16b, vFloat, vFloat16b)
TENSIM_OLDER_CONVERSION(float_to_uint8, vUInt, vUInt8)
TENSIM_OLDER_CONVERSION(float_to_int8, vInt, vSMag8)
TENSIM_OLDER_CONVERSION(float_to_uint16, vUInt, vUInt16)
TENSIM_OLDER_CONVERSION(float_to_int16, vInt, vSMag16)
#undef TENSIM_OLDER_CONVERSION

TENSIM_DEPRECATED("lut with vLut8si") TENSIM_API vFloat lut(vFloat v, vUInt l0, vUInt l1, vUInt l2) {
    return impl_::look_up(v, impl_::abi::kLookup8, LutSign::Retain, l0, l1, l2);
}

TENSIM_DEPRECATED("lut with vLut8si and LutSign::Update")
TENSIM_API vFloat lut_sign(vFloat v, vUInt l0, vUInt l1, vUInt l2) {
    return impl_::look_up(v, impl_::abi::kLookup8, LutSign::Update, l0, l1, l2);
}

#define TENSIM_OLDER_LOOKUPS(name, sign)                                                                               \
    TENSIM_DEPRECATED("lut with vLut16si and LutSign::" #sign)                                                         \
    TENSIM_API vFloat name(vFloat v, vUInt l0, vUInt l1, vUInt l2) {                                                   \
        return impl_::look_up(v, SFPLUTFP32_MOD0_FP16_3ENTRY_TABLE, LutSign::sign, l0, l1, l2);                        \
    }                                                                                                                  \
    TENSIM_DEPRECATED("lut with vLut32si and LutSign::" #sign)                                                         \
    TENSIM_API vFloat name(vFloat v, vFloat s0, vFloat s1, vFloat s2, vFloat i0, vFloat i1, vFloat i2) {               \
        return impl_::look_up(v, SFPLUTFP32_MOD0_FP32_3ENTRY_TABLE, LutSign::sign, s0, s1, s2, i0, i1, i2);            \
    }                                                                                                                  \
    TENSIM_DEPRECATED("lut with vLut16ss, vLut16ii and LutSign::" #sign)                                               \
    TENSIM_API vFloat name(vFloat v, vUInt s01, vUInt s23, vUInt s45, vUInt i01, vUInt i23, vUInt i45, int mode = 1) { \
        return impl_::older_lookup6(v, LutSign::sign, mode, s01, s23, s45, i01, i23, i45);                             \
    }
TENSIM_OLDER_LOOKUPS(lut2, Retain)
TENSIM_OLDER_LOOKUPS(lut2_sign, Update)
#undef TENSIM_OLDER_LOOKUPS

}  // namespace sfpi
