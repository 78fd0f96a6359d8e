// Conversions between floats and integers of 8 bits. The second tile holds the scales, and the init the zero point.
#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {
namespace {

constexpr uint32_t kZeroPoint = 2;
constexpr uint32_t kByteSign = 0x80;

// A `Byte` is an int8 that passes through DEST as if it were a uint8.
enum class Number : uint8_t { Float, Word, Byte };

// An init records the instructions of one of these conversions.
constexpr std::string_view kConversions[3][3] = {
    {"", "floats to words", "floats to bytes"},
    {"words to floats", "words to words", "words to bytes"},
    {"bytes to floats", "bytes to words", "bytes to bytes"},
};

constexpr std::string_view conversion(Number from, Number to) {
    return kConversions[static_cast<size_t>(from)][static_cast<size_t>(to)];
}

// zero point
template <Number kFrom, Number kTo, bool kUnsigned = false>
void init(Routine& r) {
    r.prepares(conversion(kFrom, kTo));
    r.set_stepping();
    r.keep(kZeroPoint, kTo == Number::Byte ? 128.0F + r.float_arg(0) : r.float_arg(0));
    r.keep(kRecorded, Int(kUnsigned ? 255 : 127));
}

Float recall_for_tile(Routine& r, uint32_t kept_register) {
    return r.permute(r.recall(kept_register), Indices(kElements, 0));
}

Float as_real(Int x, Number from) {
    if (from == Number::Float) {
        return as_float(x);
    }
    return sign_magnitude_to_float(from == Number::Byte ? x ^ kByteSign : swap_sign_magnitude(x));
}

// The unsigned form takes the magnitude of a negative number.
Int to_word(Routine& r, Float x) {
    const Int most = bits(recall_for_tile(r, kRecorded));
    const Int sign = ~(most << 24) & numerics::kSignBit;
    return swap_sign_magnitude(Int(emit(LaneOp::RoundToInteger, x, most, sign)));
}

// input, scale, result
template <Number kFrom, Number kTo>
void convert(Routine& r) {
    require_dest_bits(r, 32);
    r.needs(conversion(kFrom, kTo));
    r.needs_stepping();
    r.spares({kZeroPoint, kRecorded});
    const Float x = as_real(r.load_int(r.arg(0)), kFrom);
    const Float scale = r.load(r.arg(1));
    const Float zero_point = recall_for_tile(r, kZeroPoint);
    if (kTo == Number::Float) {
        r.store(r.arg(2), (x + zero_point) * scale);
        return;
    }
    const Float y = mad(x, scale, zero_point);
    r.store_int(r.arg(2),
                kTo == Number::Word ? to_word(r, y) : round_to_unsigned(select(sign_set(y), 0.0F, y), 255) ^ kByteSign);
}

}  // namespace

std::span<const Entry> quantization_entries() {
    static constexpr Entry kEntries[] = {
        {"quant_tile_init", init<Number::Float, Number::Word>},
        {"quant_uint8_tile_init", init<Number::Float, Number::Word, true>},
        {"quant_tile", convert<Number::Float, Number::Word>},
        {"quant_int8_tile_init", init<Number::Float, Number::Byte>},
        {"quant_int8_tile", convert<Number::Float, Number::Byte>},
        {"requant_tile_init", init<Number::Word, Number::Word>},
        {"requant_uint8_tile_init", init<Number::Word, Number::Word, true>},
        {"requant_tile", convert<Number::Word, Number::Word>},
        {"requant_int8_tile_init", init<Number::Word, Number::Byte>},
        {"requant_int8_tile", convert<Number::Word, Number::Byte>},
        {"requant_int8_in_tile_init", init<Number::Byte, Number::Word>},
        {"requant_int8_in_uint8_out_tile_init", init<Number::Byte, Number::Word, true>},
        {"requant_int8_in_tile", convert<Number::Byte, Number::Word>},
        {"requant_int8_in_int8_out_tile_init", init<Number::Byte, Number::Byte>},
        {"requant_int8_in_int8_out_tile", convert<Number::Byte, Number::Byte>},
        {"dequant_tile_init", init<Number::Word, Number::Float>},
        {"dequant_tile", convert<Number::Word, Number::Float>},
        {"dequant_int8_tile_init", init<Number::Byte, Number::Float>},
        {"dequant_int8_tile", convert<Number::Byte, Number::Float>},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
