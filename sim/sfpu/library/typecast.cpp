// Conversions between formats. For a pair that is not here the card runs nothing, and leaves the work to the unpacker
// and the packer.
#include <algorithm>

#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/integers.hpp"
#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {
namespace {

constexpr std::string_view kUInt16Mask = "the mask of a uint16 in LREG 1";

Int integer_constant(Routine& r, size_t index) { return bits(r.constant(index)); }

void store_float32(Routine& r, Float value) {
    require_dest_bits(r, 32);
    r.store(r.arg(0), value);
}

Int load_word(Routine& r) { return r.load_int(r.arg(0)); }

Int nearest_uint16(Float x) { return round_to_unsigned(max(x, 0.0F), kMostUInt16); }

// The magnitude without its fraction, or `too_large` if that needs more than `width` bits.
Int whole_magnitude(Float x, int32_t width, Int too_large) {
    const Int power = exponent(x);
    return select(sign_set(power), 0, select(power < width, shift(significand(x), power - 23), too_large));
}

Float signed_to_float(Int x) { return copy_sign(magnitude_to_float(abs(x)), x); }

void init_float32_to_bfloat16(Routine& r) {
    r.set_constant(0, Int(1));
    r.set_constant(1, Int(0x7FFF));
    r.set_constant(2, Int(numerics::kBf16Mask));
}

void float32_to_bfloat16(Routine& r) {
    const Int x = bits(r.load(r.arg(0)));
    const Int bias = (x >> 16 & integer_constant(r, 0)) + integer_constant(r, 1);
    store_float32(r, as_float((x + bias) & integer_constant(r, 2)));
}

void float_to_int32(Routine& r) {
    const Float x = r.load(r.arg(0));
    const Int size = whole_magnitude(x, 31, numerics::kSignBit);
    r.store_int(r.arg(0), select(sign_set(x), -size, select(sign_set(size), size - 1, size)));
}

void float_to_uint32(Routine& r) {
    const Float x = r.load(r.arg(0));
    r.store_int(r.arg(0), select(sign_set(x), 0, whole_magnitude(x, 32, -1)));
}

void float_to_uint16(Routine& r) {
    const Int value = nearest_uint16(r.load(r.arg(0)));
    if (r.flag(3)) {
        store_for_uint16_pack(r, r.arg(0), value);
    } else {
        r.store_uint16(r.arg(0), value);
    }
}

void init_float_to_byte(Routine& r) { r.set_constant(0, Int(0xFF)); }

void float_to_byte(Routine& r) {
    const Float x = r.load(r.arg(0));
    r.store_int(r.arg(0), negate_if(sign_set(x), whole_magnitude(x, 31, 0)) & integer_constant(r, 0));
}

void int32_to_float32(Routine& r) { r.store(r.arg(0), signed_to_float(load_word(r))); }

// A conversion to bfloat16 rounds twice: to nearest-even for float32, and then with ties away from zero.
void int32_to_bfloat16(Routine& r) { r.store(r.arg(0), round_to_bf16(signed_to_float(load_word(r)))); }

void int32_to_uint16(Routine& r) {
    store_for_uint16_pack(r, r.arg(0), nearest_uint16(sign_magnitude_to_float(load_word(r))));
}

void init_unsigned_to_float32(Routine& r) {
    r.set_constant(0, Int(-23));
    r.set_constant(1, Float(0x1p23F));
}

// The low 23 bits become the fraction of 2^23, so the high bits count one less.
void unsigned_to_float32(Routine& r) {
    const Int x = load_word(r);
    const Float high = sign_magnitude_to_float(shift(x, integer_constant(r, 0))) - 1.0F;
    r.store(r.arg(0), mad(high, r.constant(1), set_fraction(r.constant(1), x)));
}

void unsigned_to_bfloat16(Routine& r) {
    const Int x = load_word(r);
    const Float low = sign_magnitude_to_float(x & ~numerics::kSignBit);
    r.store(r.arg(0), round_to_bf16(select(sign_set(x), low + 0x1p31F, low)));
}

void unsigned_to_uint16(Routine& r) {
    const Int x = load_word(r);
    store_for_uint16_pack(r, r.arg(0), select((x >> 16) == 0, x, -1));
}

void init_integer_to_byte(Routine& r) {
    r.set_constant(0, Int(0xFF));
    r.set_constant(1, Int(kMostUInt16));
}

void integer_to_byte(Routine& r) {
    const Int x = format_arg(r, 1) == Format::UInt16 ? load_word(r) & integer_constant(r, 1) : load_word(r);
    r.store_int(r.arg(0), (x + 256) & integer_constant(r, 0));
}

void init_from_wide_uint16(Routine& r) { r.prepares(kUInt16Mask); }

Int load_wide_uint16(Routine& r) {
    r.needs(kUInt16Mask);
    return load_word(r) & kMostUInt16;
}

void uint16_to_float32(Routine& r) { r.store(r.arg(0), sign_magnitude_to_float(load_wide_uint16(r))); }
void uint16_to_word(Routine& r) { r.store_int(r.arg(0), load_wide_uint16(r)); }

void uint16_to_bfloat16(Routine& r) {
    r.store(r.arg(0), round_to_bf16(sign_magnitude_to_float(r.load_uint16(r.arg(0)))));
}

// An int8 arrives as an unsigned byte. With its sign bit flipped it is 128 too large.
void init_from_int8(Routine& r) { r.set_constant(0, Int(0x80)); }
Int load_biased_int8(Routine& r) { return load_word(r) ^ integer_constant(r, 0); }
void int8_to_float(Routine& r) { r.store(r.arg(0), sign_magnitude_to_float(load_biased_int8(r)) - 128.0F); }
void int8_to_word(Routine& r) { r.store_int(r.arg(0), load_biased_int8(r) - 128); }

void int8_to_uint16(Routine& r) {
    const Int value = load_biased_int8(r) - 128;
    store_for_uint16_pack(r, r.arg(0), select(sign_set(value), 0, value));
}

// A set of formats.
constexpr uint32_t only(Format format) {
    return static_cast<uint32_t>(format) < 32 ? 1U << static_cast<uint32_t>(format) : 0;
}

using enum Format;
constexpr uint32_t kShortFloats = only(Bfloat16) | only(Bfloat8B) | only(Bfloat4B);
constexpr uint32_t kFloats = kShortFloats | only(Float32);
constexpr uint32_t kWords = only(Int32) | only(UInt32);
constexpr uint32_t kBytes = only(Int8) | only(UInt8);
constexpr uint32_t kUnsigned = only(UInt32) | only(UInt8);

struct Conversion {
    uint32_t from;
    uint32_t to;
    void (*convert)(Routine&);
    void (*init)(Routine&) = plain_init;
};

constexpr Conversion kConversions[] = {
    {only(Float32), only(Bfloat16), float32_to_bfloat16, init_float32_to_bfloat16},
    {kFloats, only(Int32), float_to_int32},
    {kFloats, only(UInt32), float_to_uint32},
    {kFloats, only(UInt16), float_to_uint16},
    {kFloats, kBytes, float_to_byte, init_float_to_byte},
    {only(Int32), only(Float32), int32_to_float32},
    {only(Int32), kShortFloats, int32_to_bfloat16},
    {only(Int32), only(UInt16), int32_to_uint16},
    {kUnsigned, only(Float32), unsigned_to_float32, init_unsigned_to_float32},
    {kUnsigned, kShortFloats, unsigned_to_bfloat16},
    {kUnsigned, only(UInt16), unsigned_to_uint16},
    {kWords | only(UInt16), kBytes, integer_to_byte, init_integer_to_byte},
    {only(UInt16), only(Float32), uint16_to_float32, init_from_wide_uint16},
    {only(UInt16), kWords, uint16_to_word, init_from_wide_uint16},
    {only(UInt16), kShortFloats, uint16_to_bfloat16},
    {only(Int8), kFloats, int8_to_float, init_from_int8},
    {only(Int8), kWords, int8_to_word, init_from_int8},
    {only(Int8), only(UInt16), int8_to_uint16, init_from_int8},
};

const Conversion* find_conversion(Format from, Format to) {
    const auto* found = std::find_if(std::begin(kConversions), std::end(kConversions), [&](const Conversion& one) {
        return (one.from & only(from)) != 0 && (one.to & only(to)) != 0;
    });
    return found == std::end(kConversions) ? nullptr : found;
}

// from, to
void init_typecast(Routine& r) {
    stepping_init(r);
    if (const Conversion* conversion = find_conversion(format_arg(r, 0), format_arg(r, 1))) {
        conversion->init(r);
    }
}

// slot, from, to, fp32 DEST
void typecast(Routine& r) {
    if (const Conversion* conversion = find_conversion(format_arg(r, 1), format_arg(r, 2))) {
        r.needs_stepping();
        conversion->convert(r);
    }
}

}  // namespace

std::span<const Entry> typecast_entries() {
    static constexpr Entry kEntries[] = {{"typecast_tile_init", init_typecast}, {"typecast_tile", typecast}};
    return kEntries;
}

}  // namespace tensim::sfpu
