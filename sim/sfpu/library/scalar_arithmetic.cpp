// Arithmetic on a float tile and a scalar, and the routines that read or change a sign.
#include "sim/sfpu/library/literals.hpp"
#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {
namespace {

// Each takes a slot, the scalar's bits and fp32 DEST. Only the reversed subtraction rounds before the store truncates.
void add(Routine& r) {
    unary(r, [&](Float x) { return x + r.float_arg(1); });
}

void subtract(Routine& r) {
    unary(r, [&](Float x) { return x - r.float_arg(1); });
}

// It also takes whether the scalar is a constant of the kernel.
void multiply(Routine& r) {
    unary(r, [&](Float x) { return times(x, r.float_arg(1), r.flag(3)); });
}

void subtract_from(Routine& r) {
    unary(r, [&](Float x) {
        const Float difference = r.float_arg(1) - x;
        return r.flag(2) ? difference : round_to_bf16_even(difference);
    });
}

void negate(Routine& r) {
    unary(r, [](Float x) { return -x; });
}

void absolute(Routine& r) {
    unary(r, [](Float x) { return abs(x); });
}

void sign(Routine& r) {
    unary(r, [](Float x) { return select(abs(x) == 0.0F, 0.0F, copy_sign(1.0F, x)); });
}

void sign_bit(Routine& r) {
    r.needs_stepping();
    unary(r, [](Float x) { return sign_magnitude_to_float(bits(x) >> 31); });
}

}  // namespace

std::span<const Entry> scalar_arithmetic_entries() {
    static constexpr Entry kEntries[] = {
        {"binop_with_scalar_tile_init", plain_init},
        {"add_unary_tile", add},
        {"sub_unary_tile", subtract},
        {"mul_unary_tile", multiply},
        {"div_unary_tile", multiply},  // The caller passes the divisor's reciprocal.
        {"rsub_unary_tile", subtract_from},
        {"rsub_tile", subtract_from},
        {"rsub_tile_init", plain_init},
        {"negative_tile", negate},
        {"negative_tile_init", plain_init},
        {"abs_tile", absolute},
        {"abs_tile_init", plain_init},
        {"sign_tile", sign},
        {"sign_tile_init", plain_init},
        {"signbit_tile", sign_bit},
        {"signbit_tile_init", stepping_init},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
