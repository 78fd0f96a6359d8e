// Powers. Those with a scalar exponent and those with a tile of exponents differ in small ways.
#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/logarithm.hpp"
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/roots.hpp"
#include "sim/sfpu/library/sweep.hpp"

namespace tensim::sfpu {
namespace {

// Truncates. A negative number is taken by its magnitude.
Int to_fixed_point(Float x) {
    const Int power = exponent(x);
    return select(power < 0, Int(0), select(power >= 31, Int(0x7FFFFFFF), shift(significand(x), power - 23)));
}

// size ** y, to about the precision of bfloat16.
Float coarse_power(Routine& r, Float size, Float y) {
    const Float log2 = mad(significand_logarithm(size), r.constant(0), exponent_as_float(size));
    const Float fixed = as_float(to_fixed_point(add_exponent(max(y * log2, r.constant(1)), 23) + 127 * 0x1p23F));
    // 2 ** fraction is a parabola, given by its roots.
    const auto from_root = [&](int32_t root) { return sign_magnitude_to_float(fraction(fixed) + root); };
    const Int curve = to_fixed_point(from_root(0xF94EE7) * 0.40196114e-7F * from_root(0x560E));
    return set_exponent(as_float(curve), biased_exponent(fixed));
}

// A number with more bits than a float has.
struct Sum {
    Float high;
    Float low;
};

// y * log2(size). The first guess at a reciprocal is a line with this offset and slope.
Sum fine_log_product(Routine& r, Float size, Float y, float offset, float slope) {
    const Float mantissa = set_exponent(size, 127);
    const Mask halve = mantissa >= 1.4142135381698608F;
    const Float m = select(halve, mantissa * 0.5F, mantissa);
    const Float power = exponent_as_float(size) + select(halve, 1.0F, 0.0F);

    const Float above = m + 1.0F;
    const Float ratio = (m - 1.0F) * refine_reciprocal(above, mad(above, slope, offset), 3);
    const Float series = polynomial(ratio * ratio, {1.0F, 1.0F / 3, 1.0F / 5, 1.0F / 7, 1.0F / 9, 1.0F / 11});
    const Float log2_m = ratio * series * 2.0F * r.constant(0);

    // The upper 12 bits of y have an exact product with the exponent.
    const Float spread = y * 4097.0F;
    const Float upper = spread - (spread - y);
    const Float exact = upper * power;
    const Float rest = mad(y - upper, power, y * log2_m);
    const Float high = exact + rest;
    return {high, rest - (high - exact)};
}

Float fine_power_of_scalar(Routine& r, Float size, Float y) {
    const Sum log2 = fine_log_product(r, size, y, 1.003F, -0.244F);
    const Float high = max(log2.high, -0x7e.ffff8p0F);
    const auto [count, steps] = nearest_integer(high, 1.0F);
    const Float rest = high - count + log2.low;
    const Float near_one = polynomial(mad(rest, 0.693359375F, rest * -2.12194440e-4F),
                                      {1.0F, 1.0F, 0.5F, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040});
    return select(high >= 128.0F, kInfinity, set_exponent(near_one, biased_exponent(near_one) + steps));
}

Float fine_power_of_tile(Routine& r, Float size, Float y) {
    const Sum log2 = fine_log_product(r, size, y, 1.0F, -0.2426406871192851F);
    const Mask underflows = log2.high < r.constant(1);
    const Float high = select(underflows, r.constant(1), log2.high);
    const auto [count, steps] = nearest_integer(high, 1.0F);
    const Float near_one = exp_fine((high - count + select(underflows, 0.0F, log2.low)) * kLn2);
    const Int power = biased_exponent(near_one) + steps;
    return select(power >= 255, kInfinity, set_exponent(near_one, power));
}

// A negative base needs a whole exponent that fits 16 bits.
Float with_sign(Float result, Float base, Float y, Float undefined) {
    const Int whole = round_to_signed(y, 0x7FFF);
    return select(sign_set(base),
                  select(sign_magnitude_to_float(whole) == y, copy_sign(result, whole << 31), undefined), result);
}

Float power_of_tile(Routine& r, Float base, Float y, bool fp32) {
    const Mask of_zero = magnitude(base) == 0.0F;
    if (!fp32) {
        const Float result = with_sign(coarse_power(r, magnitude(base), y), base, y, kNan);
        return round_to_bf16(select(of_zero & (y != 0.0F), select(sign_set(y), kNan, 0.0F), result));
    }
    const Float result = with_sign(fine_power_of_tile(r, abs(base), y), base, abs(y), kNan);
    const Float limit = select(magnitude(y) > kInfinity, kNan, copy_sign(select(sign_set(y), kInfinity, 0.0F), result));
    return select(of_zero & (abs(y) != 0.0F), limit, result);
}

void tile_power_init(Routine& r) {
    r.set_constant(0, Float(kLog2E));
    r.set_constant(1, Float(-127.0F));
}

// base, exponent, result, fp32 DEST
void power_binary(Routine& r) {
    binary(r, [&](Float base, Float y) { return power_of_tile(r, base, y, r.flag(3)); });
}

// slot, fp32 DEST, base, vector mode
void rpow(Routine& r) {
    r.cover(r.arg(3));
    unary(r, [&](Float y) { return power_of_tile(r, r.float_arg(2), y, r.flag(1)); });
}

void scalar_power_init(Routine& r) {
    tile_power_init(r);
    r.set_constant(2, kNan);
}

// slot, fp32 DEST, exponent
void scalar_power(Routine& r) {
    const Float y = r.float_arg(2);
    const bool at_least_zero = std::bit_cast<float>(r.arg(2)) >= 0;  // The RISC-V decides this, as IEEE does.
    unary_rounded(r, [&](Float base) {
        const Float size = abs(base);
        const Float result =
            with_sign(r.flag(1) ? fine_power_of_scalar(r, size, y) : coarse_power(r, size, y), base, y, r.constant(2));
        return at_least_zero ? select((size == 0.0F) & (y > 0.0F), 0.0F, result)
                             : select(size == 0.0F, r.constant(2), result);
    });
}

// slot, exponent
void integer_power(Routine& r) {
    unary(r, [&](Float x) {
        if (r.arg(1) == 0) {
            return Float(1.0F);
        }
        Float result = x;
        for (uint32_t left = r.arg(1) - 1; left != 0; left /= 2) {
            result = left % 2 != 0 ? result * x : result;
            x = x * x;
        }
        return result;
    });
}

// The constants are those of rounding to nearest-even.
void square_init(Routine& r) {
    r.set_constant(0, Int(1));
    r.set_constant(1, Int(0x7FFF));
    r.set_constant(2, Int(numerics::kBf16Mask));
    r.set_stepping(2);
}

// slot, fp32 DEST
void square(Routine& r) {
    const auto rounded = [&](Int x) {
        return as_float((x + bits(r.constant(1)) + (x >> 16 & bits(r.constant(0)))) & bits(r.constant(2)));
    };
    sweep(r, {.iterations = 4, .entries = 2},
          [&] { unary(r, [&](Float x) { return r.flag(1) ? x * x : rounded(bits(x * x)); }); });
}

}  // namespace

std::span<const Entry> power_entries() {
    static constexpr Entry kEntries[] = {
        {"power_binary_tile", power_binary},
        {"rpow_tile", rpow},
        {"power_binary_tile_init", tile_power_init},
        {"rpow_tile_init", tile_power_init},
        {"power_tile", scalar_power},
        {"power_tile_init", scalar_power_init},
        {"power_iterative_tile", integer_power},
        {"power_iterative_tile_init", plain_init},
        {"square_tile", square},
        {"square_tile_init", square_init},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
