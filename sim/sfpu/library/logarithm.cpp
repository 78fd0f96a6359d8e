#include "sim/sfpu/library/logarithm.hpp"

#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/literals.hpp"
#include "sim/sfpu/library/precision.hpp"

namespace tensim::sfpu {
namespace {

// The power of two that brings x into [0.75, 1.5), in the place of a float's exponent.
Int scale_of(Float x) { return bits(set_fraction(as_float(bits(x) - bits(0.75F)), 0)); }

Float to_float(Int n) { return copy_sign(sign_magnitude_to_float(abs(n)), n); }

// ln(1 + m) for m in [-0.25, 0.5).
Float log_near_one(Routine& r, Float m, bool fp32) {
    const Float curve = fp32 ? polynomial(m, {-0.5F, r.constant(2), r.constant(1), 0x1.998p-3F, -0x1.55p-3F,
                                              0x1.274p-3F, -0x1.0c4p-3F, 0x1.b84p-4F, -0x1.92cp-5F})
                             : polynomial(m, {r.constant(2), r.constant(1), -0.25F});
    return mad(curve, m * m, m);
}

}  // namespace

void init_logarithm(Routine& r, bool fp32) {
    r.set_constant(0, Float(kLn2 * 0x1p-23F));
    r.set_constant(1, Float(fp32 ? -0x1.00001ap-2F : 0x1.744p-2F));
    r.set_constant(2, Float(fp32 ? 0x1.555572p-2F : -0x1.008p-1F));
}

Float logarithm(Routine& r, Float x, bool fp32, const LogOptions& options) {
    x = options.fast ? x : x * 1.0F;
    const Int scale = scale_of(x);
    const Float rest = log_near_one(r, as_float(bits(x) - scale) - 1.0F, fp32);
    Float result;
    if (options.base_is_two) {
        result = mad(to_float(scale), 0x1p-23F, rest * options.scale.value_or(0.0F));
    } else {
        result = mad(to_float(scale), r.constant(0), rest);
        result = options.scale ? times(result, *options.scale, options.scale_is_literal) : result;
    }
    // The exponent of zero wraps, so that one test finds zero, infinity and NaN.
    const Float halved = add_exponent(x, -1);
    return select(sign_set(x), kNan, select(biased_exponent(halved) < 255, result, result * halved));
}

Float log_one_plus(Routine& r, Float x, bool fp32) {
    const Float sum = x + 1.0F;
    const Int scale = scale_of(sum);
    // x and 1 are scaled apart, which keeps the bits of x that the sum has lost.
    const Float m = as_float(bits(x) - scale) + mad(-0.25F, as_float(bits(-4.0F) - scale), -1.0F);
    const Float result = mad(to_float(scale), r.constant(0), log_near_one(r, m, fp32));
    return select(sign_set(sum), kNan, select(bits(sum) >= bits(kInfinity), sum, result));
}

Float exponent_as_float(Float x) { return sign_magnitude_to_float(swap_sign_magnitude(exponent(x))); }

Float significand_logarithm(Float x) {
    return polynomial(set_exponent(x, 127), {-0x1.952992p+0F, 0x2.4f5388p+0F, -0xd.e712ap-4F, 0x2.44734p-4F});
}

Float cubic_logarithm(Float x, std::initializer_list<Float> coefficients, Float ln2) {
    return select(x == 0.0F, -kInfinity,
                  mad(exponent_as_float(x), ln2, polynomial(set_exponent(x, 127), coefficients)));
}

Float cubic_logarithm(Float x) {
    return select(x == 0.0F, -kInfinity, mad(exponent_as_float(x), 0.692871F, significand_logarithm(x)));
}

namespace {

void log_init(Routine& r) { init_logarithm(r, r.flag(0)); }

// slot, fp32 DEST, fast
void log_tile(Routine& r) {
    unary_rounded(r, [&](Float x) { return logarithm(r, x, r.flag(1), {.fast = r.flag(2)}); });
}

// slot, fp32 DEST, fast, scale, base is two, whether the scale is a literal
void log_with_base(Routine& r) {
    unary_rounded(r, [&](Float x) {
        return logarithm(r, x, r.flag(1), {r.flag(2), r.float_arg(3), r.flag(4), r.flag(5)});
    });
}

void log1p_tile(Routine& r) {
    unary_rounded(r, [&](Float x) { return log_one_plus(r, x, r.flag(1)); });
}

void xlogy_init(Routine& r) {
    r.set_constant(0, Float(kLn2));
    r.set_constant(1, Float(0.10968964F));
    r.set_constant(2, Float(-0.72910421F));
}

// x, y, result. Both y and its logarithm pass through the result's slot, which flushes and truncates them.
void xlogy(Routine& r) {
    const auto through_dest = [&](Float value) {
        r.store(r.arg(2), value);
        return r.load(r.arg(2));
    };
    binary(r, [&](Float x, Float y) {
        const Float log_y =
            cubic_logarithm(through_dest(y), {-1.49277612F, 2.11263230F, r.constant(2), r.constant(1)}, r.constant(0));
        return select(sign_set(y) | (y == kNan), kNan, through_dest(log_y) * x);
    });
}

}  // namespace

std::span<const Entry> logarithm_entries() {
    static constexpr Entry kEntries[] = {
        {"log_tile", log_tile},       {"log_with_base_tile", log_with_base},  {"log1p_tile", log1p_tile},
        {"log_tile_init", log_init},  {"log_with_base_tile_init", log_init},  {"log1p_tile_init", log_init},
        {"xlogy_binary_tile", xlogy}, {"xlogy_binary_tile_init", xlogy_init},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
