// Comparisons of floats and of integers, and the classes of floats. Each gives 1 or 0.
#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/integers.hpp"

namespace tensim::sfpu {
namespace {

enum class Relation : uint8_t { Eq, Ne, Lt, Gt, Le, Ge };
using enum Relation;

// How two operands lie. None of the three holds where they are unordered.
struct Order {
    Mask less;
    Mask equal;
    Mask greater;

    [[nodiscard]] Mask is(Relation relation) const {
        switch (relation) {
            case Eq: return equal;
            case Ne: return !equal;
            case Lt: return less;
            case Gt: return greater;
            case Le: return less | equal;
            case Ge: break;
        }
        return greater | equal;
    }
};

Float to_float(Mask truth) { return select(truth, 1.0F, 0.0F); }
Int to_integer(Mask truth) { return select(truth, Int(1), Int(0)); }

// The order of IEEE, given a number that is 0 only if both operands count as zero, and NaN only if one is NaN.
Order ieee_order(Float a, Float b, Float size) {
    const Mask zeros = size == 0.0F;
    const Mask ordered = size <= kInfinity;
    const Mask distinct = ordered & !zeros;
    return {distinct & (a < b), zeros | (ordered & (a == b)), distinct & (a > b)};
}

Order integer_order(Int a, Int b, Format format) {
    const bool is_signed = format == Format::Int32;
    return {is_less(a, b, is_signed), a == b, is_less(b, a, is_signed)};
}

// a, b, result. The sum flushes, so all denormals are equal.
template <Relation kRelation>
void compare(Routine& r) {
    r.needs_stepping();
    binary(r, [](Float a, Float b) { return to_float(ieee_order(a, b, magnitude(a) + magnitude(b)).is(kRelation)); });
}

template <Relation kRelation>
void compare_with_zero(Routine& r) {
    r.needs_stepping();
    unary(r, [](Float x) { return to_float(ieee_order(x, 0.0F, magnitude(x)).is(kRelation)); });
}

// slot, the scalar's bits. These alone order by sign and magnitude, so -0 is below +0 and NaN is not special.
template <Relation kRelation>
void compare_with_scalar(Routine& r) {
    const Float scalar = r.float_arg(1);
    unary(r, [&](Float x) { return to_float(Order{(x < scalar), x == scalar, (x > scalar)}.is(kRelation)); });
}

// a, b, result, format
template <Relation kRelation>
void compare_integers(Routine& r) {
    r.needs_stepping();
    const Format format = format_arg(r, 3);
    integer_binary(r, format, [&](Int a, Int b) { return to_integer(integer_order(a, b, format).is(kRelation)); });
}

void compare_integer_with(Routine& r, Format format, Relation relation, Int scalar) {
    integer_unary(r, format, [&](Int x) { return to_integer(integer_order(x, scalar, format).is(relation)); });
}

// The card tests `x > 0` by the sign of `-x`, so the most negative integer is both below and above zero.
template <Relation kRelation, Format kFormat = Format::Int32>
void compare_integer_with_zero(Routine& r) {
    integer_unary(r, kFormat, [](Int x) {
        const Order order{sign_set(x), x == 0, sign_set(-x)};
        if (kRelation == Le || kRelation == Ge) {
            return to_integer(!(kRelation == Le ? order.greater : order.less));
        }
        return to_integer(order.is(kRelation));
    });
}

// slot, scalar
template <Relation kRelation>
void compare_integer_with_scalar(Routine& r) {
    compare_integer_with(r, Format::Int32, kRelation, r.arg(1));
}

// slot, format. A float -0 counts as true.
void logical_not(Routine& r) {
    const Format format = format_arg(r, 1);
    if (format == Format::Int32 || format == Format::UInt32 || format == Format::UInt16) {
        compare_integer_with(r, format, Eq, 0);
    } else {
        unary(r, [](Float x) { return to_float(x == 0.0F); });
    }
}

Mask infinite(Float x) { return magnitude(x) == kInfinity; }
Mask positive_infinity(Float x) { return x == kInfinity; }
Mask negative_infinity(Float x) { return x == -kInfinity; }
Mask not_a_number(Float x) { return magnitude(x) > kInfinity; }
Mask bounded(Float x) { return magnitude(x) < kInfinity; }

template <Mask (*kTest)(Float)>
void classify(Routine& r) {
    unary(r, [](Float x) { return to_float(kTest(x)); });
}

void init_is_close(Routine& r) { r.set_constant(0, Int(~numerics::kSignBit)); }

// a, b, result, relative tolerance, absolute tolerance, whether two NaNs are close
void is_close(Routine& r) {
    binary(r, [&](Float a, Float b) {
        const Int infinity = bits(kInfinity);
        const Int size_a = bits(a) & bits(r.constant(0));
        const Int size_b = bits(b) & bits(r.constant(0));
        const Mask within = abs(a - b) <= mad(r.float_arg(3), abs(b), r.float_arg(4));
        const Mask same_infinity = (size_a == infinity) & (a == b);
        const Mask both_nan = Mask(r.flag(5)) & (infinity < size_a) & (infinity < size_b);
        const Mask both_finite = (size_a < infinity) & (size_b < infinity);
        return to_float((both_finite & within) | same_infinity | both_nan);
    });
}

}  // namespace

std::span<const Entry> comparisons_entries() {
    static constexpr Entry kEntries[] = {
        {"eq_binary_tile", compare<Eq>},
        {"eq_binary_tile_init", stepping_init},
        {"ne_binary_tile", compare<Ne>},
        {"ne_binary_tile_init", stepping_init},
        {"lt_binary_tile", compare<Lt>},
        {"lt_binary_tile_init", stepping_init},
        {"gt_binary_tile", compare<Gt>},
        {"gt_binary_tile_init", stepping_init},
        {"le_binary_tile", compare<Le>},
        {"le_binary_tile_init", stepping_init},
        {"ge_binary_tile", compare<Ge>},
        {"ge_binary_tile_init", stepping_init},
        {"eqz_tile", compare_with_zero<Eq>},
        {"eqz_tile_init", stepping_init},
        {"nez_tile", compare_with_zero<Ne>},
        {"nez_tile_init", stepping_init},
        {"ltz_tile", compare_with_zero<Lt>},
        {"ltz_tile_init", stepping_init},
        {"gtz_tile", compare_with_zero<Gt>},
        {"gtz_tile_init", stepping_init},
        {"lez_tile", compare_with_zero<Le>},
        {"lez_tile_init", stepping_init},
        {"gez_tile", compare_with_zero<Ge>},
        {"gez_tile_init", stepping_init},
        {"unary_eq_tile", compare_with_scalar<Eq>},
        {"unary_eq_tile_init", plain_init},
        {"unary_ne_tile", compare_with_scalar<Ne>},
        {"unary_ne_tile_init", plain_init},
        {"unary_lt_tile", compare_with_scalar<Lt>},
        {"unary_lt_tile_init", plain_init},
        {"unary_gt_tile", compare_with_scalar<Gt>},
        {"unary_gt_tile_init", plain_init},
        {"unary_le_tile", compare_with_scalar<Le>},
        {"unary_le_tile_init", plain_init},
        {"unary_ge_tile", compare_with_scalar<Ge>},
        {"unary_ge_tile_init", plain_init},
        {"eq_int_tile", compare_integers<Eq>},
        {"eq_int_tile_init", stepping_init},
        {"ne_int_tile", compare_integers<Ne>},
        {"ne_int_tile_init", stepping_init},
        {"lt_int_tile", compare_integers<Lt>},
        {"lt_int_tile_init", stepping_init},
        {"gt_int_tile", compare_integers<Gt>},
        {"gt_int_tile_init", stepping_init},
        {"le_int_tile", compare_integers<Le>},
        {"le_int_tile_init", stepping_init},
        {"ge_int_tile", compare_integers<Ge>},
        {"ge_int_tile_init", stepping_init},
        {"unary_eq_tile_int32", compare_integer_with_scalar<Eq>},
        {"unary_ne_tile_int32", compare_integer_with_scalar<Ne>},
        {"unary_lt_tile_int32", compare_integer_with_scalar<Lt>},
        {"unary_gt_tile_int32", compare_integer_with_scalar<Gt>},
        {"unary_le_tile_int32", compare_integer_with_scalar<Le>},
        {"unary_ge_tile_int32", compare_integer_with_scalar<Ge>},
        {"eqz_tile_int32", compare_integer_with_zero<Eq>},
        {"nez_tile_int32", compare_integer_with_zero<Ne>},
        {"ltz_tile_int32", compare_integer_with_zero<Lt>},
        {"gtz_tile_int32", compare_integer_with_zero<Gt>},
        {"lez_tile_int32", compare_integer_with_zero<Le>},
        {"gez_tile_int32", compare_integer_with_zero<Ge>},
        {"eqz_tile_uint32", compare_integer_with_zero<Eq, Format::UInt32>},
        {"nez_tile_uint32", compare_integer_with_zero<Ne, Format::UInt32>},
        {"eqz_tile_uint16", compare_integer_with_zero<Eq, Format::UInt16>},
        {"nez_tile_uint16", compare_integer_with_zero<Ne, Format::UInt16>},
        {"logical_not_tile", logical_not},
        {"logical_not_tile_init", plain_init},
        {"isinf_tile", classify<infinite>},
        {"isinf_tile_init", plain_init},
        {"isposinf_tile", classify<positive_infinity>},
        {"isposinf_tile_init", plain_init},
        {"isneginf_tile", classify<negative_infinity>},
        {"isneginf_tile_init", plain_init},
        {"isnan_tile", classify<not_a_number>},
        {"isnan_tile_init", plain_init},
        {"isfinite_tile", classify<bounded>},
        {"isfinite_tile_init", plain_init},

        {"isclose_binary_tile", is_close},
        {"isclose_binary_tile_init", init_is_close},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
