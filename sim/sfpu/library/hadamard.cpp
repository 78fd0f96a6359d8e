// The scaling that ends a normalized Hadamard transform of 128 values.
#include "sim/sfpu/library.hpp"
#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {
namespace {

void init_scale(Routine& r) { r.set_constant(0, Float(0.08838834764831843F)); }  // 1 / sqrt(128)

void scale(Routine& r) {
    if (r.wide()) {
        Routine::refuse("with fp32_dest_acc_en");
    }
    r.cover(static_cast<uint32_t>(VectorMode::None), 4);
    unary(r, [&r](Float value) { return value * r.constant(0); });
}

}  // namespace

std::span<const Entry> hadamard_entries() {
    static constexpr Entry kEntries[] = {
        {"hadamard_h128_init<normalize>", init_scale},
        {"hadamard_h128_tile<normalize>", scale},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
