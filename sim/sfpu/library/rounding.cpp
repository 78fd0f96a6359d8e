// Rounding to whole numbers and to decimals, and the step to the next float.
#include "sim/sfpu/library/rounding.hpp"

#include <cstdlib>
#include <string>

#include "sim/sfpu/library/literals.hpp"
#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

Float round_toward_zero(Float x) {
    const Int power = exponent(x);
    const Int fraction_bits = 23 - power;
    const Int kept = select(sign_set(fraction_bits), -1, Int(-1) << fraction_bits);
    return as_float(bits(x) & select(sign_set(power), numerics::kSignBit, kept));
}

Float round_down(Float x) {
    const Float whole = round_toward_zero(x);
    return select(whole > x, whole - 1.0F, whole);
}

Float round_up(Float x) {
    const Float whole = round_toward_zero(x);
    return select(x > whole, whole + 1.0F, whole);
}

Float round_by_threshold(Float x, uint32_t dropped, Int threshold) {
    const uint32_t unit = 1U << dropped;
    const Int kept = bits(x) & ~(unit - 1);
    const Float rounded = as_float(select((bits(x) & (unit - 1)) >= threshold >> (23 - dropped), kept + unit, kept));
    const Int power = biased_exponent(x);
    return select(power == 0, Float(), select(power == numerics::kMaxExponent, set_fraction(x, 0), rounded));
}

namespace {

Float fractional_part(Float x) { return x - round_toward_zero(x); }

template <Float (*kFunction)(Float)>
void each(Routine& r) {
    unary(r, kFunction);
}

// The card's table holds the literals 1e-45F to 1e38F, with zero below and infinity above.
float power_of_ten(int64_t power) { return std::strtof(("1e" + std::to_string(power)).c_str(), nullptr); }

// slot, decimals, whether that is a constant of the kernel.
// Floats from 2^23 on have no fraction, so adding that rounds to nearest-even.
void round_to_decimals(Routine& r) {
    const int64_t decimals = static_cast<int32_t>(r.arg(1));
    unary(r, [&](Float x) {
        const Float scaled = times(x, power_of_ten(decimals), r.flag(2));
        const Float whole = copy_sign(magnitude(scaled) + 0x1p23F - 0x1p23F, scaled);
        return times(select(exponent(scaled) < 23, whole, scaled), power_of_ten(-decimals), r.flag(2));
    });
}

// from, toward, result. The store flushes the denormal that follows a zero.
template <int32_t kStep>
void next_after(Routine& r) {
    binary(r, [](Float from, Float toward) {
        const Mask outward = (from < toward) ^ sign_set(from);
        const Int step = select(from == toward, 0, select(outward, Int(kStep), Int(-kStep)));
        const Float from_zero = select(magnitude(toward) == 0.0F, toward, copy_sign(as_float(kStep), toward));
        const Float next = select(magnitude(from) == 0.0F, from_zero, as_float(bits(from) + step));
        return select(max(magnitude(from), magnitude(toward)) > kInfinity, kNan, next);
    });
}

}  // namespace

std::span<const Entry> rounding_entries() {
    static constexpr Entry kEntries[] = {
        {"rounding_op_tile_init", plain_init},
        {"floor_tile", each<round_down>},
        {"ceil_tile", each<round_up>},
        {"trunc_tile", each<round_toward_zero>},
        {"frac_tile", each<fractional_part>},
        {"round_tile", round_to_decimals},
        {"nextafter_binary_tile", next_after<1>},
        {"nextafter_binary_tile_init", plain_init},
        {"nextafter_bf16_binary_tile", next_after<0x10000>},
        {"nextafter_bf16_binary_tile_init", plain_init},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
