// Sums, products, logic and shifts of integers. All of them wrap.
#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/integers.hpp"

namespace tensim::sfpu {
namespace {

using Operation = Int (*)(Int, Int);

Int add(Int a, Int b) { return a + b; }
Int subtract(Int a, Int b) { return a - b; }
Int subtract_from(Int a, Int b) { return b - a; }
Int both(Int a, Int b) { return a & b; }
Int either(Int a, Int b) { return a | b; }
Int differing(Int a, Int b) { return a ^ b; }

Mask is_count(Int count) { return (count & ~31) == 0; }
Int clamp_count(Int count) { return select(is_count(count), count, 31); }
Int shift_left(Int a, Int count) { return select(is_count(count), a << count, 0); }
Int shift_right(Int a, Int count) { return select(is_count(count), a >> count, 0); }

// a, b, result, format
template <Operation kOperation>
void of_tiles(Routine& r) {
    integer_binary(r, format_arg(r, 3), kOperation);
}

// slot, scalar, format
template <Operation kOperation>
void with_scalar(Routine& r) {
    integer_unary(r, format_arg(r, 2), [&](Int x) { return kOperation(x, r.arg(1)); });
}

// slot, scalar
template <Operation kOperation>
void with_int32(Routine& r) {
    integer_unary(r, Format::Int32, [&](Int x) { return kOperation(x, r.arg(1)); });
}

void multiply(Routine& r) {
    r.needs_stepping();
    const Format format = format_arg(r, 3);
    integer_binary(r, format, [&](Int a, Int b) {
        return format == Format::UInt16 ? multiply23_low(a, b)
                                        : multiply_by_small(a, b) + (multiply23_low(a, b >> 23) << 23);
    });
}

// A count out of range gives 0 even for a negative value, but for UInt32 it acts as 31.
void shift_right_by_tile(Routine& r) {
    const Format format = format_arg(r, 3);
    integer_binary(r, format, [&](Int a, Int count) {
        return format == Format::UInt32 ? a >> clamp_count(count)
                                        : select(is_count(count), shift_arithmetic(a, -count), 0);
    });
}

void shift_right_by_scalar(Routine& r) {
    const Format format = format_arg(r, 2);
    const Int count = clamp_count(r.arg(1));
    integer_unary(r, format, [&](Int x) { return format == Format::Int32 ? shift_arithmetic(x, -count) : x >> count; });
}

void negate(Routine& r) {
    integer_unary(r, Format::Int32, [](Int x) { return -x; });
}

void invert(Routine& r) {
    integer_unary(r, Format::Int32, [](Int x) { return ~x; });
}

void absolute(Routine& r) {
    integer_unary(r, Format::Int32, [](Int x) { return abs(x); });
}

void sign_bit(Routine& r) {
    r.needs_stepping();
    integer_unary(r, Format::Int32, [](Int x) { return x >> 31; });
}

}  // namespace

std::span<const Entry> integer_arithmetic_entries() {
    static constexpr Entry kEntries[] = {
        {"add_int_tile_init", plain_init},
        {"add_int_tile", of_tiles<add>},
        {"sub_int_tile_init", plain_init},
        {"sub_int_tile", of_tiles<subtract>},
        {"rsub_int_tile_init", plain_init},
        {"rsub_int_tile", of_tiles<subtract_from>},
        {"mul_int_tile_init", stepping_init},
        {"mul_int_tile", multiply},
        {"binary_bitwise_tile_init", plain_init},
        {"bitwise_and_binary_tile", of_tiles<both>},
        {"bitwise_or_binary_tile", of_tiles<either>},
        {"bitwise_xor_binary_tile", of_tiles<differing>},
        {"binary_shift_tile_init", plain_init},
        {"binary_left_shift_tile", of_tiles<shift_left>},
        {"binary_right_shift_tile", shift_right_by_tile},
        {"binary_logical_right_shift_tile", of_tiles<shift_right>},
        {"add_unary_tile_int32", with_int32<add>},
        {"sub_unary_tile_int32", with_int32<subtract>},
        {"rsub_unary_int32_tile_init", plain_init},
        {"rsub_unary_int32_tile", with_int32<subtract_from>},
        {"bitwise_and_tile_init", plain_init},
        {"bitwise_and_tile", with_scalar<both>},
        {"bitwise_or_tile_init", plain_init},
        {"bitwise_or_tile", with_scalar<either>},
        {"bitwise_xor_tile_init", plain_init},
        {"bitwise_xor_tile", with_scalar<differing>},
        {"left_shift_tile_init", plain_init},
        {"left_shift_tile", with_scalar<shift_left>},
        {"right_shift_tile_init", plain_init},
        {"right_shift_tile", shift_right_by_scalar},
        {"bitwise_not_tile_init", plain_init},
        {"bitwise_not_tile", invert},
        {"negative_tile_int32", negate},
        {"abs_tile_int32", absolute},
        {"signbit_tile_int32_init", stepping_init},
        {"signbit_tile_int32", sign_bit},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
