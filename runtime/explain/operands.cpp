#include "runtime/explain/operands.hpp"

#include <fmt/format.h>

#include <cfenv>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <random>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/text.hpp"
#include "sim/numerics/lane_ops.hpp"

namespace tensim::explain {
namespace {

unsigned missing_bits(Encoding format) { return format == Encoding::Bfloat16 ? 16 : 0; }

[[noreturn]] void throw_not_a_number(std::string_view text) {
    throw BadInput("", fmt::format("expected a number such as -1.5, 0x1.8p-3, 0x3f80 (raw bits), inf or nan, found {}",
                                   in_quotes(text)));
}

double read_rounding(const std::string& text, int direction) {
    char* end = nullptr;
    std::fesetround(direction);
    const double value = std::strtod(text.c_str(), &end);
    std::fesetround(FE_TONEAREST);
    if (text.empty() || end != text.c_str() + text.size()) {
        throw_not_a_number(text);
    }
    return value;
}

// Reading it both ways tells whether a long decimal lies just off a tie.
Real read_real(const std::string& text) {
    const double below = read_rounding(text, FE_DOWNWARD);
    const double above = read_rounding(text, FE_UPWARD);
    if (below == above || std::isnan(below)) {
        return {below};
    }
    return std::signbit(below) ? Real{above, -1} : Real{below, 1};
}

Number read_raw_bits(std::string_view text, Encoding format) {
    uint32_t bits = 0;
    const auto [end, error] = std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16);
    if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
        throw_not_a_number(text);
    }
    const size_t digits = (32 - missing_bits(format)) / 4;
    if (text.size() - 2 != digits) {
        throw BadInput("", fmt::format("the raw bits of a {} have {} hex digits, and {} has {}; --format chooses the "
                                       "type, and a hex float needs an exponent, as in 0x1p4",
                                       name_of(format), digits, in_quotes(text), text.size() - 2));
    }
    return stored_number(format, bits);
}

// Where the least value that is not below the text stands among the format's values.
int64_t rank_of_bound(std::string_view text, Encoding format) {
    const GivenNumber bound = parse_operand(text, format);
    if (numerics::is_nan(bound.number.bits)) {
        throw BadInput("", "a range cannot end at NaN; `all` has every bit pattern");
    }
    const bool rounded_down = !bound.representable && bound.number.value() <= read_real(std::string(text)).value;
    return int64_t{numerics::total_order(bound.number.bits) >> missing_bits(format)} + (rounded_down ? 1 : 0);
}

}  // namespace

GivenNumber parse_operand(std::string_view text, Encoding format) {
    const std::string lower = lower_case(text);
    if (lower.find("0x") != std::string::npos && lower.find_first_of(".p") == std::string::npos) {
        if (!lower.starts_with("0x")) {
            throw BadInput("", fmt::format("raw bits take no sign, found {}", in_quotes(text)));
        }
        return {read_raw_bits(text, format)};
    }
    const Real real = read_real(std::string(text));
    const Number number = nearest_even(real, format);
    return {number, outcome_of(real, number) == Outcome::Exact};
}

OperandRange::OperandRange(std::string_view text, Encoding format) : shift_(missing_bits(format)) {
    const size_t colon = text.find(':');
    if (text == "all") {
        size_ = uint64_t{1} << (32 - shift_);
        first_ = -static_cast<int64_t>(size_ / 2);
        text_ = "over every bit pattern";
    } else if (colon == std::string_view::npos) {
        const Number number = parse_operand(text, format).number;
        first_ = numerics::total_order(number.bits) >> shift_;
        text_ = "= " + value_text(number);
    } else {
        first_ = rank_of_bound(text.substr(0, colon), format);
        const int64_t end = rank_of_bound(text.substr(colon + 1), format);
        if (end <= first_) {
            throw BadInput("", fmt::format("no {} lies in {}, which runs up to but without its second number",
                                           name_of(format), in_quotes(text)));
        }
        size_ = static_cast<uint64_t>(end - first_);
        text_ = fmt::format("in [{}, {})", text.substr(0, colon), text.substr(colon + 1));
    }
}

std::vector<uint32_t> OperandRange::sample(uint64_t count) const {
    // An even stride would fix the low bits, and they decide the rounding. The seed keeps the output repeatable.
    std::mt19937 scatter(static_cast<uint32_t>(first_));
    std::vector<uint32_t> values;
    values.reserve(count);
    for (uint64_t index = 0; index < count; ++index) {
        const uint64_t begin = index * size_ / count;
        const uint64_t stretch = (index + 1) * size_ / count - begin;
        const int64_t rank = first_ + static_cast<int64_t>(begin + scatter() % stretch);
        values.push_back(rank < 0 ? numerics::kSignBit | static_cast<uint32_t>(-1 - rank) << shift_
                                  : static_cast<uint32_t>(rank) << shift_);
    }
    return values;
}

}  // namespace tensim::explain
