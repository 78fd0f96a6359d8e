// Reads the numbers and ranges that `tensim rounding` is given. Bad text throws `BadInput`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/explain/number.hpp"

namespace tensim::explain {

struct GivenNumber {
    Number number;  // The nearest that the format has.
    bool representable = true;
};

// A decimal, a hex float such as 0x1.8p-3, raw bits such as 0x3f80, inf or nan.
GivenNumber parse_operand(std::string_view text, Encoding format);

// Consecutive values of a format, in rising order.
class OperandRange {
public:
    // `LOW:HIGH` is from LOW up to but without HIGH, `all` is every bit pattern, and a number is itself.
    OperandRange(std::string_view text, Encoding format);

    [[nodiscard]] uint64_t size() const { return size_; }
    [[nodiscard]] const std::string& text() const { return text_; }

    // One from each of `count` equal stretches, as float32 patterns.
    [[nodiscard]] std::vector<uint32_t> sample(uint64_t count) const;

private:
    unsigned shift_;  // The bits of a float32 that the format lacks.
    int64_t first_ = 0;
    uint64_t size_ = 1;
    std::string text_;
};

}  // namespace tensim::explain
