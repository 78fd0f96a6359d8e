// Makes Zig's soft-float routines give the bits of the card's, which are GCC's. The linker routes calls through these.
// There a NaN is canonical unless it was only widened, and a quotient may be denormal, where Zig's is zero.
#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace {

template <typename Float>
struct Format {
    using Bits = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;
    static constexpr int kFractionBits = std::numeric_limits<Float>::digits - 1;
    static constexpr int kBias = std::numeric_limits<Float>::max_exponent - 1;
    static constexpr Bits kUnit = Bits{1} << kFractionBits;
    static constexpr Bits kSign = ~(~Bits{0} >> 1);
    static constexpr Bits kInfinity = kSign - kUnit;

    static Bits magnitude(Float value) { return std::bit_cast<Bits>(value) & ~kSign; }
};

template <typename Float>
Float canonical(Float value) {
    using F = Format<Float>;
    return F::magnitude(value) > F::kInfinity ? std::bit_cast<Float>(F::kInfinity | F::kUnit >> 1) : value;
}

template <typename Float>
Float quieted(Float value) {
    using F = Format<Float>;
    const auto bits = std::bit_cast<typename F::Bits>(value);
    return F::magnitude(value) > F::kInfinity ? std::bit_cast<Float>(bits | F::kUnit >> 1) : value;
}

// A finite value other than zero, with its leading bit moved to the unit's place.
template <typename Float>
struct Normalised {
    using F = Format<Float>;

    explicit Normalised(Float value)
        : significand(F::magnitude(value) % F::kUnit), exponent(static_cast<int>(F::magnitude(value) / F::kUnit)) {
        if (exponent != 0) {
            significand |= F::kUnit;
            return;
        }
        for (exponent = 1; significand < F::kUnit; --exponent) {
            significand <<= 1;
        }
    }

    typename F::Bits significand;
    int exponent;
};

// Long division, in units of the least denormal.
template <typename Float>
Float tiny_quotient(Float dividend, Float divisor) {
    using F = Format<Float>;
    const Normalised<Float> top(dividend);
    const Normalised<Float> bottom(divisor);
    typename F::Bits remainder = top.significand;
    typename F::Bits halves = 0;
    for (int bit = top.exponent - bottom.exponent + F::kBias + F::kFractionBits; bit >= 0; --bit) {
        const bool fits = remainder >= bottom.significand;
        halves = halves << 1 | (fits ? 1 : 0);
        remainder = (fits ? remainder - bottom.significand : remainder) << 1;
    }
    const bool round_up = (halves & 1) != 0 && (remainder != 0 || (halves & 2) != 0);
    const auto sign = (std::bit_cast<typename F::Bits>(dividend) ^ std::bit_cast<typename F::Bits>(divisor)) & F::kSign;
    return std::bit_cast<Float>(sign | ((halves >> 1) + (round_up ? 1 : 0)));
}

template <typename Float>
Float mended_quotient(Float quotient, Float dividend, Float divisor) {
    using F = Format<Float>;
    const bool underflows =
        F::magnitude(quotient) <= F::kUnit && F::magnitude(dividend) != 0 && F::magnitude(divisor) < F::kInfinity;
    return underflows ? tiny_quotient(dividend, divisor) : canonical(quotient);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define TENSIM_WRAP(Float, name, result)         \
    Float __real_##name(Float, Float);           \
    Float __wrap_##name(Float a, Float b) {      \
        const Float value = __real_##name(a, b); \
        return result;                           \
    }

extern "C" {
TENSIM_WRAP(float, __addsf3, canonical(value))
TENSIM_WRAP(float, __subsf3, canonical(value))
TENSIM_WRAP(float, __mulsf3, canonical(value))
TENSIM_WRAP(float, __divsf3, mended_quotient(value, a, b))
TENSIM_WRAP(double, __adddf3, canonical(value))
TENSIM_WRAP(double, __subdf3, canonical(value))
TENSIM_WRAP(double, __muldf3, canonical(value))
TENSIM_WRAP(double, __divdf3, mended_quotient(value, a, b))

double __real___extendsfdf2(float);
double __wrap___extendsfdf2(float value) { return quieted(__real___extendsfdf2(value)); }
float __real___truncdfsf2(double);
float __wrap___truncdfsf2(double value) { return canonical(__real___truncdfsf2(value)); }
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)
