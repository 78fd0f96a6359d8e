#include "sim/explain/number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "sim/numerics/dest_formats.hpp"
#include "sim/numerics/fpu.hpp"
#include "sim/numerics/host_formats.hpp"

namespace tensim::explain {
namespace {

constexpr int kLeastExponent = 1 - numerics::kExponentBias;

struct EncodingFacts {
    std::string_view name;
    int fraction_bits;
    int hex_digits;
};

const EncodingFacts& facts_of(Encoding encoding) {
    static constexpr std::array<EncodingFacts, 12> kFacts{{
        {"bfloat16", 7, 4},
        {"tf32", 10, 8},
        {"float32", 23, 8},
        {"bfloat8_b", 6, 2},
        {"bfloat4_b", 2, 1},
        {"int32", 0, 8},
        {"uint32", 0, 8},
        {"uint16", 0, 4},
        {"uint8", 0, 2},
        {"uint16", 0, 8},
        {"integer", 0, 8},
        {"sign and magnitude", 0, 8},
    }};
    return kFacts[static_cast<size_t>(encoding)];
}

// The value in units of the format's last place, and the exponent of that place.
std::pair<double, int> in_last_places(double value, Encoding encoding) {
    const int exponent = value == 0 ? kLeastExponent : std::max(std::ilogb(value), kLeastExponent);
    const int place = exponent - facts_of(encoding).fraction_bits;
    return {std::ldexp(value, -place), place};
}

}  // namespace

Encoding encoding_of(DataFormat format) {
    switch (format) {
        case DataFormat::Bfloat16: return Encoding::Bfloat16;
        case DataFormat::Float32: return Encoding::Float32;
        case DataFormat::Bfloat8B: return Encoding::Block8;
        case DataFormat::Bfloat4B: return Encoding::Block4;
        case DataFormat::Int32: return Encoding::Int32;
        case DataFormat::UInt32: return Encoding::UInt32;
        case DataFormat::UInt16: return Encoding::UInt16;
        case DataFormat::UInt8: return Encoding::UInt8;
    }
    return Encoding::UInt32;
}

std::string_view name_of(Encoding encoding) { return facts_of(encoding).name; }

double Number::value() const {
    switch (encoding) {
        case Encoding::Int32: return static_cast<int32_t>(bits);
        case Encoding::UInt16Lane: return numerics::uint16_from_lane(bits);
        case Encoding::IntegerSource: return numerics::fpu_integer(bits);
        case Encoding::SignMagnitude: return (numerics::is_negative(bits) ? -1.0 : 1.0) * numerics::magnitude_of(bits);
        default: return is_float(encoding) ? value_of(bits) : bits;
    }
}

Number stored_number(Encoding encoding, uint32_t stored, uint8_t shared_exponent) {
    if (!is_block(encoding)) {
        return {encoding, encoding == Encoding::Bfloat16 ? stored << 16 : stored};
    }
    const auto code = static_cast<uint8_t>(stored);
    return {encoding, numerics::host_from_block(shared_exponent, code, encoding == Encoding::Block8 ? 8 : 4),
            static_cast<uint16_t>(shared_exponent << 8 | code)};
}

std::string hex_text(const Number& number) {
    const int digits = facts_of(number.encoding).hex_digits;
    if (is_block(number.encoding)) {
        return fmt::format("0x{:02x}:{:0{}x}", number.block >> 8, number.block & 0xFF, digits);
    }
    const bool high_half = number.encoding == Encoding::Bfloat16 && (number.bits & ~numerics::kBf16Mask) == 0;
    return fmt::format("0x{:0{}x}", high_half ? number.bits >> 16 : number.bits, digits);
}

std::string value_text(double value) { return std::isnan(value) ? "nan" : fmt::format("{}", value); }

std::string value_text(const Number& number) { return value_text(number.value()); }

std::string value_text(const Real& real) {
    if (real.rest == 0) {
        return value_text(real.value);
    }
    return fmt::format("just {} {}", real.rest > 0 ? "above" : "below", real.value);
}

std::string to_string(const Number& number) { return fmt::format("{} ({})", hex_text(number), value_text(number)); }

Number nearest_even(const Real& exact, Encoding encoding) {
    if (std::isnan(exact.value)) {
        return {encoding, numerics::kQuietNan};
    }
    double rounded = exact.value;
    if (std::isfinite(rounded)) {
        const auto [places, place] = in_last_places(exact.value, encoding);
        const bool off_the_tie = exact.rest != 0 && places - std::floor(places) == 0.5;
        rounded = std::ldexp(off_the_tie ? places + 0.5 * exact.rest : std::nearbyint(places), place);
    }
    const bool overflows = std::abs(rounded) > std::numeric_limits<float>::max();
    const uint32_t size =
        overflows ? numerics::kInfinity : std::bit_cast<uint32_t>(static_cast<float>(std::abs(rounded)));
    return {encoding, size | (std::signbit(exact.value) ? numerics::kSignBit : 0)};
}

bool is_tie(const Real& exact, Encoding encoding) {
    if (exact.rest != 0 || !std::isfinite(exact.value)) {
        return false;
    }
    const double places = in_last_places(exact.value, encoding).first;
    return places - std::floor(places) == 0.5;
}

Outcome outcome_of(const Real& exact, const Number& number) {
    const double kept = number.value();
    if ((kept == exact.value && exact.rest == 0) || (std::isnan(kept) && std::isnan(exact.value))) {
        return Outcome::Exact;
    }
    if (!std::isfinite(exact.value) || std::isnan(kept)) {
        return Outcome::Special;
    }
    if (std::isinf(kept) || (!is_float(number.encoding) && std::abs(kept - exact.value) >= 1)) {
        return Outcome::Saturated;
    }
    return kept == 0 && std::abs(exact.value) < std::numeric_limits<float>::min() ? Outcome::Flushed : Outcome::Rounded;
}

double ulps_between(double exact, double value, Encoding encoding) {
    return std::ldexp(value - exact, -in_last_places(exact == 0 ? value : exact, encoding).second);
}

double ulps_of(const Real& exact, const Number& kept) {
    if (is_block(kept.encoding)) {
        const int place = (kept.block >> 8) - numerics::kExponentBias - facts_of(kept.encoding).fraction_bits;
        return std::ldexp(kept.value() - exact.value, -place);
    }
    return is_float(kept.encoding) ? ulps_between(exact.value, kept.value(), kept.encoding)
                                   : kept.value() - exact.value;
}

std::string error_text(const Real& exact, const Number& kept) {
    switch (outcome_of(exact, kept)) {
        case Outcome::Exact:
            return exact.value == 0 && std::signbit(exact.value) != std::signbit(kept.value())
                       ? "exact, but for the sign"
                       : "exact";
        case Outcome::Flushed: return "flushed to zero";
        case Outcome::Saturated: return "saturated";
        case Outcome::Special: return fmt::format("not {}", value_text(exact));
        case Outcome::Rounded: break;
    }
    if (std::isinf(nearest_even(exact, Encoding::Float32).value())) {
        return "an overflow, not saturated";
    }
    const double ulps = ulps_of(exact, kept);
    return ulps == 0 ? "under 1e-08 ulp" : fmt::format("{:+.4g} ulp", ulps);
}

}  // namespace tensim::explain
