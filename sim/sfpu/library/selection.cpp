// Routines that fill, copy or choose, and compute nothing.
#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/integers.hpp"

namespace tensim::sfpu {
namespace {

// slot, the value's bits
void fill(Routine& r) { r.store(r.arg(0), r.float_arg(1)); }

// The same, for the four rows that a sum of DEST works in.
void fill_first_rows(Routine& r) {
    constexpr uint32_t kOneFace = 6;
    r.cover(kOneFace, 2);
    fill(r);
}

// slot, value, format
void fill_integer(Routine& r) { store_integer(r, format_arg(r, 2), r.arg(0), r.arg(1)); }

void identity(Routine& r) { r.store(r.arg(0), r.load(r.arg(0))); }
void integer_identity(Routine& r) { r.store_int(r.arg(0), r.load_int(r.arg(0))); }

// from, to, format. Formats that are not listed move as floats of the width of DEST.
void copy(Routine& r) {
    const Format format = format_arg(r, 2);
    switch (format) {
        case Format::Int32:
        case Format::UInt32:
        case Format::UInt16: store_integer(r, format, r.arg(1), load_integer(r, format, r.arg(0))); return;
        case Format::Float16:
        case Format::Int8:
        case Format::UInt8: Routine::refuse("on Float16, Int8 or UInt8");
        case Format::Float32:
        case Format::Tf32: require_dest_bits(r, 32); break;
        case Format::Bfloat16: require_dest_bits(r, 16); break;
        default: break;
    }
    r.store(r.arg(1), r.load(r.arg(0)));
}

// condition, if true, if false, result, format. It sees only bits, so -0 is true and denormals survive.
void where(Routine& r) {
    r.needs_stepping();
    require_dest_bits(r, format_arg(r, 4) == Format::Bfloat16 ? 16 : 32);
    const Mask is_false = r.load_lane(r.arg(0)) == 0;
    const Int if_true = r.load_lane(r.arg(1));
    r.store_lane(r.arg(3), select(is_false, r.load_lane(r.arg(2)), if_true));
}

// The card takes the mask from the slot after the data, whichever slot the call names.
void replace_masked(Routine& r, Float replacement) { r.store(r.arg(0), replacement, r.load(r.arg(0) + 1) == 0.0F); }

// data, mask, format. With any other format the card does nothing.
void mask_with_zero(Routine& r) {
    const Format format = format_arg(r, 2);
    if (format == Format::Int32) {
        require_dest_bits(r, 32);
    }
    if (format == Format::Int32 || format == Format::Bfloat16 || format == Format::Float16) {
        replace_masked(r, 0.0F);
    }
}

void mask_with_infinity(Routine& r) { replace_masked(r, kInfinity); }

enum class Extreme : uint8_t { Min, Max };
using enum Extreme;

Float pick(Extreme extreme, Float a, Float b) { return extreme == Max ? max(a, b) : min(a, b); }

Int pick(Extreme extreme, Format format, Int a, Int b) {
    const Mask rising = is_less(a, b, format == Format::Int32);
    return extreme == Max ? select(rising, b, a) : select(rising, a, b);
}

// a, b, result, vector mode
template <Extreme kExtreme>
void of_tiles(Routine& r) {
    r.needs_stepping();
    r.cover(r.arg(3));
    binary(r, [](Float a, Float b) { return pick(kExtreme, a, b); });
}

template <Extreme kExtreme, Format kFormat>
void of_integer_tiles(Routine& r) {
    r.needs_stepping();
    integer_binary(r, kFormat, [](Int a, Int b) { return pick(kExtreme, kFormat, a, b); });
}

// slot, the scalar's bits. The scalar replaces a constant that another routine's init may have set.
template <Extreme kExtreme>
void with_scalar(Routine& r) {
    r.set_constant(0, r.float_arg(1));
    unary(r, [&](Float x) { return pick(kExtreme, x, r.float_arg(1)); });
}

// The card orders only by sign and magnitude, for which it keeps some scalars inverted.
template <Extreme kExtreme, Format kFormat>
void with_integer_scalar(Routine& r) {
    const Int scalar = r.arg(1);
    r.set_constant(0, numerics::is_negative(r.arg(1)) == (kFormat == Format::Int32) ? ~scalar : scalar);
    integer_unary(r, kFormat, [&](Int x) { return pick(kExtreme, kFormat, x, scalar); });
}

}  // namespace

std::span<const Entry> selection_entries() {
    static constexpr Entry kEntries[] = {
        {"fill_tile_init", plain_init},
        {"fill_tile", fill},
        {"fill_tile_bitcast", fill},
        {"the fill within a scalar reduction", fill_first_rows},
        {"fill_tile_int", fill_integer},
        {"identity_tile_init", plain_init},
        {"identity_tile", identity},
        {"identity_tile_uint32", integer_identity},
        {"copy_dest_values_init", plain_init},
        {"copy_dest_values", copy},
        {"where_tile_init", stepping_init},
        {"where_tile", where},
        {"mask_tile_init", plain_init},
        {"mask_tile", mask_with_zero},
        {"mask_posinf_tile", mask_with_infinity},
        {"binary_max_tile_init", stepping_init},
        {"binary_max_tile", of_tiles<Max>},
        {"binary_max_int32_tile_init", stepping_init},
        {"binary_max_int32_tile", of_integer_tiles<Max, Format::Int32>},
        {"binary_max_uint32_tile_init", stepping_init},
        {"binary_max_uint32_tile", of_integer_tiles<Max, Format::UInt32>},
        {"binary_min_tile_init", stepping_init},
        {"binary_min_tile", of_tiles<Min>},
        {"binary_min_int32_tile_init", stepping_init},
        {"binary_min_int32_tile", of_integer_tiles<Min, Format::Int32>},
        {"binary_min_uint32_tile_init", stepping_init},
        {"binary_min_uint32_tile", of_integer_tiles<Min, Format::UInt32>},
        {"unary_max_tile_init", stepping_init},
        {"unary_max_tile", with_scalar<Max>},
        {"unary_max_int32_tile_init", stepping_init},
        {"unary_max_int32_tile", with_integer_scalar<Max, Format::Int32>},
        {"unary_max_uint32_tile_init", stepping_init},
        {"unary_max_uint32_tile", with_integer_scalar<Max, Format::UInt32>},
        {"unary_min_tile_init", stepping_init},
        {"unary_min_tile", with_scalar<Min>},
        {"unary_min_int32_tile_init", stepping_init},
        {"unary_min_int32_tile", with_integer_scalar<Min, Format::Int32>},
        {"unary_min_uint32_tile_init", stepping_init},
        {"unary_min_uint32_tile", with_integer_scalar<Min, Format::UInt32>},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
