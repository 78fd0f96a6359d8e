// The values that SFPU routines compute with. Each operation appends one lane primitive to its routine's program.
// Nothing fuses by itself: `a * b + c` rounds twice, and `mad(a, b, c)` is what the card's compiler usually makes of
// it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

#include "sim/numerics/lane_ops.hpp"

namespace tensim::sfpu {

class Routine;
using numerics::LaneOp;

// A step of a routine, or with no routine the bits of a constant.
struct Value {
    Routine* routine = nullptr;
    uint32_t word = 0;
};

Value emit(LaneOp op, Value a, Value b = {}, Value c = {});

struct Float : Value {
    constexpr Float(float constant = 0) : Value{nullptr, std::bit_cast<uint32_t>(constant)} {}
    constexpr explicit Float(Value value) : Value(value) {}
};

struct Int : Value {
    constexpr Int(int32_t constant = 0) : Value{nullptr, static_cast<uint32_t>(constant)} {}
    constexpr Int(uint32_t constant) : Value{nullptr, constant} {}
    constexpr explicit Int(Value value) : Value(value) {}
};

struct Mask : Value {
    constexpr explicit Mask(bool constant) : Value{nullptr, numerics::mask_if(constant)} {}
    constexpr explicit Mask(Value value) : Value(value) {}
};

// These two change no bit.
constexpr Int bits(Float x) { return Int(Value{x.routine, x.word}); }
constexpr Float as_float(Int x) { return Float(Value{x.routine, x.word}); }

inline constexpr Float kInfinity = as_float(numerics::kInfinity);
inline constexpr Float kNan = as_float(numerics::kQuietNan);

// Masks stand for predication.
inline Mask operator&(Mask a, Mask b) { return Mask(emit(LaneOp::And, a, b)); }
inline Mask operator|(Mask a, Mask b) { return Mask(emit(LaneOp::Or, a, b)); }
inline Mask operator^(Mask a, Mask b) { return Mask(emit(LaneOp::Xor, a, b)); }
inline Mask operator!(Mask a) { return a ^ Mask(true); }
inline Float select(Mask mask, Float yes, Float no) { return Float(emit(LaneOp::Select, mask, yes, no)); }
inline Int select(Mask mask, Int yes, Int no) { return Int(emit(LaneOp::Select, mask, yes, no)); }
inline Float select(Mask mask, float yes, float no) { return select(mask, Float(yes), Float(no)); }

// Integers wrap. A shift count is taken modulo 32.
inline Int operator+(Int a, Int b) { return Int(emit(LaneOp::IntAdd, a, b)); }
inline Int operator-(Int a, Int b) { return Int(emit(LaneOp::IntSubtract, a, b)); }
inline Int operator-(Int a) { return Int(0) - a; }
inline Int operator&(Int a, Int b) { return Int(emit(LaneOp::And, a, b)); }
inline Int operator|(Int a, Int b) { return Int(emit(LaneOp::Or, a, b)); }
inline Int operator^(Int a, Int b) { return Int(emit(LaneOp::Xor, a, b)); }
inline Int operator~(Int a) { return a ^ Int(-1); }
// Left, or right for a negative count.
inline Int shift(Int a, Int count) { return Int(emit(LaneOp::Shift, a, count)); }
inline Int shift_arithmetic(Int a, Int count) { return Int(emit(LaneOp::ShiftArithmetic, a, count)); }
inline Int operator<<(Int a, Int count) { return shift(a, count); }
inline Int operator>>(Int a, Int count) { return shift(a, -count); }
inline Int abs(Int a) { return Int(emit(LaneOp::IntAbs, a)); }
inline Int leading_zeros(Int a) { return Int(emit(LaneOp::LeadingZeros, a)); }
inline Int multiply23_low(Int a, Int b) { return Int(emit(LaneOp::Multiply23Low, a, b)); }
inline Int multiply23_high(Int a, Int b) { return Int(emit(LaneOp::Multiply23High, a, b)); }
// From two's complement to sign and magnitude, or back.
inline Int swap_sign_magnitude(Int a) { return Int(emit(LaneOp::SwapSignMagnitude, a)); }

inline Mask sign_set(Value a) { return Mask(emit(LaneOp::SignMask, a)); }
inline Mask operator==(Int a, Int b) { return Mask(emit(LaneOp::Equal, a, b)); }
inline Mask operator!=(Int a, Int b) { return !Mask(emit(LaneOp::Equal, a, b)); }
// These take the sign of the wrapped difference, so they are wrong where that overflows, as on the card.
inline Mask operator<(Int a, Int b) { return sign_set(a - b); }
inline Mask operator>=(Int a, Int b) { return !(a < b); }

inline Float mad(Float a, Float b, Float c) { return Float(emit(LaneOp::MultiplyAdd, a, b, c)); }
inline Float operator*(Float a, Float b) { return Float(emit(LaneOp::Multiply, a, b)); }
inline Float operator+(Float a, Float b) { return mad(1.0F, a, b); }
inline Float operator-(Float a, Float b) { return mad(-1.0F, b, a); }
inline Float operator-(Float a) { return Float(emit(LaneOp::Negate, a)); }
// A NaN keeps its sign. `magnitude` clears any.
inline Float abs(Float a) { return Float(emit(LaneOp::AbsFloat, a)); }
inline Float approx_reciprocal(Float a) { return Float(emit(LaneOp::ApproxReciprocal, a)); }

// These order by sign and magnitude, so -0 is less than +0, and a NaN lies beyond infinity and equals itself.
inline Float min(Float a, Float b) { return Float(emit(LaneOp::Min, a, b)); }
inline Float max(Float a, Float b) { return Float(emit(LaneOp::Max, a, b)); }
inline Mask operator>(Float a, Float b) { return Mask(emit(LaneOp::Greater, a, b)); }
inline Mask operator<(Float a, Float b) { return b > a; }
inline Mask operator<=(Float a, Float b) { return !(a > b); }
inline Mask operator>=(Float a, Float b) { return !(b > a); }
inline Mask operator==(Float a, Float b) { return Mask(emit(LaneOp::Equal, a, b)); }
inline Mask operator!=(Float a, Float b) { return !Mask(emit(LaneOp::Equal, a, b)); }

inline Int exponent(Float a) { return Int(emit(LaneOp::Exponent, a, Int(numerics::kExponentBias))); }
inline Int biased_exponent(Float a) { return Int(emit(LaneOp::Exponent, a, Int(0))); }
inline Int fraction(Float a) { return Int(emit(LaneOp::Mantissa, a, Int(0))); }
// With the implicit bit, even for zero.
inline Int significand(Float a) { return Int(emit(LaneOp::Mantissa, a, Int(numerics::kImplicitBit))); }
inline Float copy_sign(Float a, Value sign) { return Float(emit(LaneOp::SetSign, a, sign)); }
inline Float magnitude(Float a) { return copy_sign(a, Int(0)); }
inline Float set_exponent(Float a, Int biased) { return Float(emit(LaneOp::SetExponent, a, biased)); }
// It wraps, and leaves infinity and NaN alone.
inline Float add_exponent(Float a, Int amount) { return Float(emit(LaneOp::AddExponent, a, amount)); }
inline Float set_fraction(Float a, Int low_bits) { return Float(emit(LaneOp::SetMantissa, a, low_bits)); }

// Ties go away from zero. Integers are in sign and magnitude, and saturate.
inline Float round_to_bf16(Float a) { return Float(emit(LaneOp::RoundToBf16, a)); }
inline Int round_to_unsigned(Float a, uint32_t most) { return Int(emit(LaneOp::RoundToInteger, a, Int(most), Int(0))); }
inline Int round_to_signed(Float a, uint32_t most) {
    return Int(emit(LaneOp::RoundToInteger, a, Int(most), Int(numerics::kSignBit)));
}
inline Float sign_magnitude_to_float(Int a) { return Float(emit(LaneOp::SignMagnitudeToFloat, a)); }

// Nearest-even in integer steps, with no special case for NaN.
Float round_to_bf16_even(Float a);

// Horner's rule with one multiply-add for each step. The constant term comes first.
Float polynomial(Float x, std::initializer_list<Float> coefficients);

// A number of a table. It is like float16, but with no denormals, and the top exponent means zero.
Float from_table16(Int code);

// A line in |x| for each of [0, 1), [1, 2) and the rest.
Float three_lines(Float x, const std::array<Float, 3>& slopes, const std::array<Float, 3>& offsets);

// SFPLUT: three such lines. A word holds the slope and the offset in 8 bits each.
Float lookup3(Float x, const std::array<Int, 3>& lines);

// SFPLUTFP32: a line in |x| between each of 0, 0.5, 1, 1.5, 2 and `last_cut`. A word holds two numbers of 16 bits.
Float lookup6(Float x, const std::array<Int, 3>& slopes, const std::array<Int, 3>& offsets, float last_cut = 3.0F);

}  // namespace tensim::sfpu
