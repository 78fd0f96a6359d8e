// Arithmetic on three float tiles.
#include "sim/sfpu/library/literals.hpp"
#include "sim/sfpu/library/precision.hpp"

namespace tensim::sfpu {
namespace {

constexpr std::string_view kRecordedMac = "the instructions of mac_tile";

// start, end, weight, result, fp32 DEST
void lerp(Routine& r) {
    ternary(r, [&](Float start, Float end, Float weight) {
        const Float result = mad(weight, end - start, start);
        return r.flag(4) ? result : round_to_bf16_even(result);
    });
}

// a, b, c, result, factor, fp32 DEST, whether the factor is a literal
void addcmul(Routine& r) {
    ternary(r, [&](Float a, Float b, Float c) {
        return round_unless(r.flag(5), mad(times(b, r.float_arg(4), r.flag(6)), c, a));
    });
}

void init_mac(Routine& r) {
    r.prepares(kRecordedMac);
    r.set_stepping();
}

// It replays what its init recorded, so the slots are 0, 1, 2 and 0 whatever the kernel passes.
void mac(Routine& r) {
    r.needs(kRecordedMac);
    r.needs_stepping();
    const Float a = r.load(0);
    const Float b = r.load(1);
    r.store(0, round_unless(r.wide(), mad(a, b, r.load(2))));
}

}  // namespace

std::span<const Entry> ternary_arithmetic_entries() {
    static constexpr Entry kEntries[] = {
        {"lerp_tile_init", plain_init}, {"lerp_tile", lerp},         {"addcmul_tile_init", plain_init},
        {"addcmul_tile", addcmul},      {"mac_tile_init", init_mac}, {"mac_tile", mac},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
