// Arithmetic on two float tiles, and the other quotients.
#include "sim/sfpu/library/literals.hpp"
#include "sim/sfpu/library/precision.hpp"
#include "sim/sfpu/library/roots.hpp"
#include "sim/sfpu/library/rounding.hpp"

namespace tensim::sfpu {
namespace {

using numerics::BinaryOp;
using numerics::StoreRounding;

Float even_unless(bool fp32, Float x) { return fp32 ? x : round_to_bf16_even(x); }

// a, b, result, fp32 DEST, round to nearest-even
template <int kSignOfA, int kSignOfB>
void sum(Routine& r) {
    binary(r, [&](Float a, Float b) {
        return even_unless(r.flag(3) || !r.flag(4), kSignOfA < 0 ? b - a : mad(kSignOfB, b, a));
    });
    if (kSignOfA > 0 && !r.flag(3)) {
        r.amounts_to(kSignOfB > 0 ? BinaryOp::Add : BinaryOp::Subtract,
                     r.flag(4) ? StoreRounding::NearestEven : StoreRounding::Truncate, r.arg(0), r.arg(1), r.arg(2));
    }
}

// a, b, result, fp32 DEST. For bfloat16 it makes 0 * infinity zero, as the FPU does.
void product(Routine& r) {
    binary(r, [&](Float a, Float b) {
        return r.flag(3) ? a * b : select((a == 0.0F) | (b == 0.0F), 0.0F, round_to_bf16_even(a * b));
    });
    if (!r.flag(3)) {
        r.amounts_to(BinaryOp::Multiply, StoreRounding::NearestEven, r.arg(0), r.arg(1), r.arg(2));
    }
}

Float coarse_quotient(Routine& r, Float a, Float b) {
    const Float by_zero = select(a == 0.0F, kNan, copy_sign(kInfinity, a));
    return round_to_bf16_even(select(b == 0.0F, by_zero, a * reciprocal(r, b)));
}

// The significands are divided first, so that no reciprocal overflows.
Float fine_quotient(Routine& r, Float a, Float b) {
    const Float top = set_exponent(a, 127);
    const Float bottom = set_exponent(b, 127);
    const Float inverse = reciprocal_unguarded(r, bottom, 1);
    const Float first = top * inverse;
    const Float ratio = mad(mad(-first, bottom, top), inverse, first);
    // The exponent is applied in two halves, whose product overflows or underflows as it should.
    const Int both = biased_exponent(a) - exponent(b) + biased_exponent(ratio);
    const Int half = both >> 1;
    const Float ordinary = set_exponent(ratio, half) * set_exponent(1.0F, both - half);

    // The complement of an exponent exchanges zero and infinity.
    const Float mirrored = set_fraction(as_float(~bits(b)), 0);
    const Float special = mad(-a, mirrored, select(magnitude(b) > kInfinity, kNan, 0.0F));
    const auto is_normal = [](Float x) { return (biased_exponent(x) >= 1) & (biased_exponent(x) < 255); };
    return select(is_normal(a) & is_normal(b), ordinary, special);
}

// a, b, result, fp32 DEST
void quotient(Routine& r) {
    binary(r, [&](Float a, Float b) { return r.flag(3) ? fine_quotient(r, a, b) : coarse_quotient(r, a, b); });
}

void rdiv_init(Routine& r) {
    if (!r.approx()) {
        init_reciprocal(r);
    }
}

// slot, fp32 DEST, dividend, vector mode, rounding, whether the dividend is a literal
void rdiv(Routine& r) {
    enum Rounding : uint8_t { None, Truncate, Floor };
    r.cover(r.arg(3));
    unary(r, [&](Float x) {
        const Float inverse =
            r.approx() ? approx_reciprocal(x) : round_unless(r.flag(1), reciprocal(r, x, r.flag(1) ? 2 : 1));
        const Float result = times(inverse, r.float_arg(2), r.flag(5));
        switch (r.arg(4)) {
            case Truncate: return round_toward_zero(result);
            case Floor: return round_down(result);
            default: return result;
        }
    });
}

// a, b, c, result, fp32 DEST, scalar, whether it is a literal: a + scalar * b / c
void addcdiv(Routine& r) {
    const Float a = r.load(r.arg(0));
    const Float scaled = times(r.load(r.arg(1)), r.float_arg(5), r.flag(6));
    r.store(r.arg(3), even_unless(r.flag(4), mad(scaled, reciprocal(r, r.load(r.arg(2))), a)));
}

}  // namespace

std::span<const Entry> binary_arithmetic_entries() {
    static constexpr Entry kEntries[] = {
        {"add_binary_tile", sum<1, 1>},
        {"sub_binary_tile", sum<1, -1>},
        {"rsub_binary_tile", sum<-1, 1>},
        {"mul_binary_tile", product},
        {"add_binary_tile_init", plain_init},
        {"sub_binary_tile_init", plain_init},
        {"rsub_binary_tile_init", plain_init},
        {"mul_binary_tile_init", plain_init},
        {"div_binary_tile", quotient},
        {"addcdiv_tile", addcdiv},
        {"div_binary_tile_init", init_reciprocal},
        {"addcdiv_tile_init", init_reciprocal},
        {"rdiv_tile", rdiv},
        {"rdiv_tile_init", rdiv_init},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
