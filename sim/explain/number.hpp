// A value as some unit holds it, and how far it lies from the exact one.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/arch/data_format.hpp"
#include "sim/explain/exact.hpp"
#include "sim/numerics/float_bits.hpp"

namespace tensim::explain {

enum class Encoding : uint8_t {
    Bfloat16,
    Tf32,  // The 19 bits of a source register.
    Float32,
    Block8,
    Block4,
    Int32,
    UInt32,
    UInt16,
    UInt8,
    // How registers hold integers.
    UInt16Lane,
    IntegerSource,
    SignMagnitude,
};

constexpr bool is_float(Encoding encoding) { return encoding <= Encoding::Block4; }
constexpr bool is_block(Encoding encoding) { return encoding == Encoding::Block8 || encoding == Encoding::Block4; }

constexpr Encoding encoding_of(numerics::DestWidth width) {
    return width == numerics::DestWidth::Bits16 ? Encoding::Bfloat16 : Encoding::Float32;
}

Encoding encoding_of(DataFormat format);
std::string_view name_of(Encoding encoding);

inline double value_of(uint32_t float_bits) { return std::bit_cast<float>(float_bits); }

struct Number {
    Encoding encoding = Encoding::UInt32;
    uint32_t bits = 0;   // A float of any width as a float32 pattern, or an integer.
    uint16_t block = 0;  // Of a block float: the shared exponent above the code.

    [[nodiscard]] double value() const;
};

// An element as it lies in memory. Only a block float has a shared exponent.
Number stored_number(Encoding encoding, uint32_t stored, uint8_t shared_exponent = 0);

std::string hex_text(const Number& number);
std::string value_text(const Number& number);
std::string value_text(double value);
std::string value_text(const Real& real);
std::string to_string(const Number& number);

// As IEEE 754 would round to that precision, with denormals.
Number nearest_even(const Real& exact, Encoding encoding);

// Whether `exact` lies halfway between two values of that precision.
bool is_tie(const Real& exact, Encoding encoding);

enum class Outcome : uint8_t {
    Exact,
    Rounded,
    Flushed,    // To zero, from below the least normal number.
    Saturated,  // From a finite number to infinity, or to the end of an integer's range.
    Special,    // An infinity or a NaN has become something else.
};

inline constexpr size_t kOutcomes = 5;

Outcome outcome_of(const Real& exact, const Number& number);

// (kept - exact), in units of the last place that `kept`'s format has at the exact value.
double ulps_of(const Real& exact, const Number& kept);

// The same for any value, with a format that is neither a block float nor an integer.
double ulps_between(double exact, double value, Encoding encoding);

// "exact", "+0.5625 ulp", "flushed to zero" and the like.
std::string error_text(const Real& exact, const Number& kept);

// All NaNs count as one result.
constexpr bool same_result(uint32_t a, uint32_t b) { return a == b || (numerics::is_nan(a) && numerics::is_nan(b)); }

}  // namespace tensim::explain
