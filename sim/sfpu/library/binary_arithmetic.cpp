// Arithmetic on two float tiles.
#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {
namespace {

// a, b, result, fp32 DEST, round to nearest-even
template <bool kSubtract>
void sum(Routine& r) {
    binary(r, [&](Float a, Float b) {
        const Float result = kSubtract ? a - b : a + b;
        return !r.flag(3) && r.flag(4) ? round_to_bf16_even(result) : result;
    });
}

// a, b, result, fp32 DEST. For bfloat16 it makes 0 * infinity zero, as the FPU does.
void product(Routine& r) {
    binary(r, [&](Float a, Float b) {
        return r.flag(3) ? a * b : select((a == 0.0F) | (b == 0.0F), 0.0F, round_to_bf16_even(a * b));
    });
}

}  // namespace

std::span<const Entry> binary_arithmetic_entries() {
    static constexpr Entry kEntries[] = {
        {"add_binary_tile", sum<false>}, {"add_binary_tile_init", plain_init},
        {"sub_binary_tile", sum<true>},  {"sub_binary_tile_init", plain_init},
        {"mul_binary_tile", product},    {"mul_binary_tile_init", plain_init},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
