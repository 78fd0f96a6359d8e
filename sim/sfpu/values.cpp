#include "sim/sfpu/values.hpp"

#include <iterator>

namespace tensim::sfpu {
namespace {

Float from_table8(Int code) {
    const Int number = (code & 0x80) << 24 | (127 - (code >> 4 & 7)) << 23 | (code & 15) << 19;
    return select((code & 0xFF) == 0xFF, 0.0F, as_float(number));
}

}  // namespace

Float from_table16(Int code) {
    const Int exponent = code >> 10 & 31;
    return as_float((code & 0x8000) << 16 | select(exponent == 31, Int(0), exponent + 112) << 23 |
                    (code & 0x3FF) << 13);
}

Float round_to_bf16_even(Float a) { return as_float((bits(a) + 0x7FFF + (bits(a) >> 16 & 1)) & numerics::kBf16Mask); }

Float polynomial(Float x, std::initializer_list<Float> coefficients) {
    auto next = std::rbegin(coefficients);
    Float sum = *next;
    while (++next != std::rend(coefficients)) {
        sum = mad(x, sum, *next);
    }
    return sum;
}

Float three_lines(Float x, const std::array<Float, 3>& slopes, const std::array<Float, 3>& offsets) {
    const Float size = magnitude(x);
    const auto pick = [&](const std::array<Float, 3>& numbers) {
        const Float outer = select(size < 2.0F, numbers[1], numbers[2]);
        return select(size < 1.0F, numbers[0], outer);
    };
    const Float slope = pick(slopes);
    return mad(slope, size, pick(offsets));
}

Float lookup3(Float x, const std::array<Int, 3>& lines) {
    const auto bytes = [&](int count) {
        return std::array{from_table8(lines[0] >> count), from_table8(lines[1] >> count),
                          from_table8(lines[2] >> count)};
    };
    const std::array slopes = bytes(8);
    return three_lines(x, slopes, bytes(0));
}

Float lookup6(Float x, const std::array<Int, 3>& slopes, const std::array<Int, 3>& offsets, float last_cut) {
    const Float size = magnitude(x);
    const std::array<float, 5> cuts{0.5F, 1.0F, 1.5F, 2.0F, last_cut};
    Float slope = from_table16(slopes[2] >> 16);
    Float offset = from_table16(offsets[2] >> 16);
    for (uint32_t line = cuts.size(); line-- > 0;) {
        const Mask below = size < cuts[line];
        slope = select(below, from_table16(slopes[line / 2] >> (line % 2 * 16)), slope);
        offset = select(below, from_table16(offsets[line / 2] >> (line % 2 * 16)), offset);
    }
    return mad(slope, size, offset);
}

}  // namespace tensim::sfpu
