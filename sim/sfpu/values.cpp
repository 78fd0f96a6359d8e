#include "sim/sfpu/values.hpp"

#include <iterator>

namespace tensim::sfpu {
namespace {

Float from_8_bits(uint32_t code) {
    code &= 0xFF;
    return as_float(code == 0xFF ? 0 : (code & 0x80) << 24 | (127 - (code >> 4 & 7)) << 23 | (code & 15) << 19);
}

// Like float16, but with no denormals, and the top exponent means zero.
Float from_16_bits(uint32_t code) {
    const uint32_t exponent = code >> 10 & 31;
    return as_float((code & 0x8000) << 16 | (exponent == 31 ? 0 : exponent + 112) << 23 | (code & 0x3FF) << 13);
}

}  // namespace

Float round_to_bf16_even(Float a) { return as_float((bits(a) + 0x7FFF + (bits(a) >> 16 & 1)) & numerics::kBf16Mask); }

Float polynomial(Float x, std::initializer_list<Float> coefficients) {
    auto next = std::rbegin(coefficients);
    Float sum = *next;
    while (++next != std::rend(coefficients)) {
        sum = mad(x, sum, *next);
    }
    return sum;
}

Float lookup3(Float x, const std::array<uint32_t, 3>& lines) {
    const Float size = magnitude(x);
    const auto pick = [&](unsigned shift) {
        const Float outer = select(size < 2.0F, from_8_bits(lines[1] >> shift), from_8_bits(lines[2] >> shift));
        return select(size < 1.0F, from_8_bits(lines[0] >> shift), outer);
    };
    return mad(pick(8), size, pick(0));
}

Float lookup6(Float x, const std::array<uint32_t, 3>& slopes, const std::array<uint32_t, 3>& offsets, float last_cut) {
    const Float size = magnitude(x);
    const std::array<float, 5> cuts{0.5F, 1.0F, 1.5F, 2.0F, last_cut};
    Float slope = from_16_bits(slopes[2] >> 16);
    Float offset = from_16_bits(offsets[2] >> 16);
    for (size_t line = cuts.size(); line-- > 0;) {
        const Mask below = size < cuts[line];
        slope = select(below, from_16_bits(slopes[line / 2] >> (line % 2 * 16)), slope);
        offset = select(below, from_16_bits(offsets[line / 2] >> (line % 2 * 16)), offset);
    }
    return mad(slope, size, offset);
}

}  // namespace tensim::sfpu
