// The functions on a vFloat that tt-metal's own routines are built from. The model's library does their arithmetic.
#pragma once

#include "tensim/vector/wrappers.h"

using namespace sfpi;

namespace tensim::vector {

using abi::vector::Helper;

TENSIM_API vFloat help(Helper helper, vFloat x, uint32_t first = 0, bool second = false) {
    return impl_::sfpu_t{issue_with(first | second << 8, Op::Helper, static_cast<uint32_t>(helper), x.handle)};
}

template <bool kFp32>
TENSIM_API vFloat round_unless(vFloat x) {
    return kFp32 ? x : vFloat(convert<vFloat16b>(x, RoundMode::Nearest));
}

}  // namespace tensim::vector

#define TENSIM_HELP(helper, ...) ::tensim::vector::help(::tensim::vector::Helper::helper, __VA_ARGS__)

TENSIM_API vFloat float32_to_bf16_rne(vFloat in) { return TENSIM_HELP(RoundToEven, in); }

namespace ckernel::sfpu {

struct Converter {
    TENSIM_API static float as_float(uint32_t value) { return __builtin_bit_cast(float, value); }
};

// The constant term comes first.
struct PolynomialEvaluator {
    template <typename T, typename... Coefficients>
    TENSIM_API static constexpr auto eval(T x, Coefficients... coefficients) {
        if constexpr (sizeof...(coefficients) == 0) {
            return T{0};
        } else {
            return horner(x, coefficients...);
        }
    }

private:
    template <typename T, typename First, typename... Rest>
    TENSIM_API static constexpr auto horner(T x, First first, Rest... rest) {
        if constexpr (sizeof...(rest) == 0) {
            return first;
        } else {
            return first + x * horner(x, rest...);
        }
    }
};

template <typename T>
TENSIM_API constexpr T POLYVAL5(T c4, T c3, T c2, T c1, T c0, T val) {
    return PolynomialEvaluator::eval(val, c0, c1, c2, c3, c4);
}

template <typename T>
TENSIM_API constexpr T POLYVAL7(T c6, T c5, T c4, T c3, T c2, T c1, T c0, T val) {
    return PolynomialEvaluator::eval(val, c0, c1, c2, c3, c4, c5, c6);
}

template <int max_iter = 2, bool normalized = false>
TENSIM_API vFloat sfpu_reciprocal_iter(vFloat x) {
    constexpr uint32_t kSteps = std::clamp(max_iter, 0, 2);
    return normalized || kSteps == 0 ? TENSIM_HELP(ReciprocalUnguarded, x, kSteps) : TENSIM_HELP(Reciprocal, x, kSteps);
}

template <bool APPROXIMATE = false, bool save_reg = true>
TENSIM_API vFloat sfpu_reciprocal(vFloat in) {
    return sfpu_reciprocal_iter < APPROXIMATE ? 0 : 2 > (in);
}

template <bool APPROXIMATE = false>
TENSIM_API void sfpu_reciprocal_init() {
    if constexpr (!APPROXIMATE) {
        vConstFloatPrgm0 = 2.0F;
    }
}

// A float in [0, 256) as a fixed-point number with 23 bits of fraction.
TENSIM_API vInt _float_to_int32_for_exp_21f_(vFloat val) {
    return shft(exman(val, MantissaMode::WithUnitBit), exexp(val));
}

template <bool is_fp32_dest_acc_en>
TENSIM_API vFloat _sfpu_exp_21f_bf16_(vFloat val) {
    return tensim::vector::round_unless<is_fp32_dest_acc_en>(TENSIM_HELP(ExpCoarse, val));
}

template <bool is_fp32_dest_acc_en>
TENSIM_API vFloat _sfpu_exp_21f_bf16_unsafe_(vFloat val) {
    return tensim::vector::round_unless<is_fp32_dest_acc_en>(TENSIM_HELP(ExpCoarseUnguarded, val));
}

template <bool unsafe = false>
TENSIM_API vFloat _sfpu_exp_fp32_accurate_(vFloat a) {
    return unsafe ? TENSIM_HELP(ExpFineUnguarded, a) : TENSIM_HELP(ExpFine, a);
}

TENSIM_API vFloat _sfpu_exp_fp32_accurate_unsafe_(vFloat x) { return _sfpu_exp_fp32_accurate_<true>(x); }

template <bool is_fp32_dest_acc_en>
TENSIM_API vFloat _sfpu_exp_accurate_(vFloat val) {
    return is_fp32_dest_acc_en ? _sfpu_exp_fp32_accurate_(val) : _sfpu_exp_21f_bf16_<false>(val);
}

template <bool SCALE_EN, bool is_fp32_dest_acc_en>
TENSIM_API vFloat _ckernel_sfpu_exp_accurate_(vFloat val, uint32_t exp_base_scale_factor) {
    return _sfpu_exp_accurate_<is_fp32_dest_acc_en>(SCALE_EN ? val * sFloat16b(exp_base_scale_factor) : val);
}

TENSIM_API vFloat _sfpu_exp_(vFloat val) { return TENSIM_HELP(ExpBySquaring, val); }

TENSIM_API vFloat _sfpu_exp2_bf16_(vFloat x) {
    return tensim::vector::round_unless<false>(TENSIM_HELP(PowerOfTwo, clamp(x + 127.0F, 0.0F, 255.0F)));
}

template <bool is_fp32_dest_acc_en>
TENSIM_API vFloat _sfpu_expm1_(vFloat a) {
    return TENSIM_HELP(ExpMinusOne, a, is_fp32_dest_acc_en);
}

// Adding 1.5 * 2 ** 23 leaves the nearest integer in the low bits.
TENSIM_API vFloat _sfpu_round_to_nearest_int32_(vFloat z, vInt& k_int) {
    const vFloat biased = z + 0x1.8p23F;
    k_int = as<vInt>(biased) - 0x4B40'0000;
    return biased - 0x1.8p23F;
}

template <bool is_fp32_acc_to_dest_mode = true>
TENSIM_API vFloat _sfpu_sigmoid_(vFloat x) {
    return TENSIM_HELP(Sigmoid, x, is_fp32_acc_to_dest_mode);
}

TENSIM_API vFloat _sfpu_tanh_fp32_accurate_(vFloat x) { return TENSIM_HELP(Tanh, x, true); }
TENSIM_API vFloat _sfpu_tanh_polynomial_(vFloat x) { return TENSIM_HELP(Tanh, x, false); }

template <bool FAST_APPROX, bool HAS_BASE_SCALING, bool is_fp32_dest_acc_en, bool IS_BASE_TWO = false>
TENSIM_API vFloat calculate_log_body(vFloat a, uint32_t /*log_base_scale_factor*/) {
    tensim::refuse_if(HAS_BASE_SCALING, "`calculate_log_body` with a base");
    return TENSIM_HELP(Logarithm, a, is_fp32_dest_acc_en, FAST_APPROX);
}

template <bool is_fp32_dest_acc_en>
TENSIM_API vFloat calculate_log1p_fp32(vFloat a) {
    return TENSIM_HELP(LogOnePlus, a, is_fp32_dest_acc_en);
}

TENSIM_API vFloat _calculate_log_body_no_init_(vFloat base) { return TENSIM_HELP(CubicLogarithm, base); }

template <bool APPROXIMATE = false, bool RECIPROCAL = false, bool FAST_APPROX = false>
TENSIM_API vFloat _calculate_sqrt_body_(vFloat x) {
    return RECIPROCAL ? TENSIM_HELP(ReciprocalRoot, x, APPROXIMATE, FAST_APPROX)
                      : TENSIM_HELP(SquareRoot, x, APPROXIMATE, FAST_APPROX);
}

template <bool APPROXIMATION_MODE, int NEWTON_ITERATIONS = 2>
TENSIM_API vFloat sfpu_sqrt_custom(vFloat in) {
    static_assert(NEWTON_ITERATIONS >= 0 && NEWTON_ITERATIONS <= 8);
    return TENSIM_HELP(NewtonSquareRoot, in, NEWTON_ITERATIONS);
}

TENSIM_API vFloat _trunc_body_(vFloat val) { return TENSIM_HELP(Truncate, val); }
TENSIM_API vFloat _floor_body_(vFloat val) { return TENSIM_HELP(Floor, val); }
TENSIM_API vFloat _ceil_body_(vFloat val) { return TENSIM_HELP(Ceiling, val); }

}  // namespace ckernel::sfpu
