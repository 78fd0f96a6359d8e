// Activations that are made of straight lines, and bounds on integers. None rounds before its store.
#include "sim/sfpu/library/literals.hpp"
#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {
namespace {

Float between(Float x, Float low, Float high) { return min(max(x, low), high); }

// These store only the lanes that they change, so that a denormal elsewhere survives.
void raise_to(Routine& r, Float floor) { r.store(r.arg(0), floor, r.load(r.arg(0)) < floor); }

void relu(Routine& r) { raise_to(r, 0.0F); }

void relu_min(Routine& r) { raise_to(r, r.float_arg(1)); }

void hardshrink(Routine& r) { r.store(r.arg(0), 0.0F, magnitude(r.load(r.arg(0))) <= r.float_arg(1)); }

// slot, threshold, replacement
void threshold(Routine& r) { r.store(r.arg(0), r.float_arg(2), r.load(r.arg(0)) <= r.float_arg(1)); }

void relu_max(Routine& r) {
    r.set_constant(1, r.float_arg(1));
    unary(r, [&](Float x) { return max(min(x, r.constant(1)), 0.0F); });
}

// slot, slope, whether that is a literal
void leaky_relu(Routine& r) {
    unary(r, [&](Float x) { return select(x < 0.0F, times(x, r.float_arg(1), r.flag(2)), x); });
}

void init_hardsigmoid(Routine& r) {
    r.set_constant(0, Float(1.0F / 6));
    r.set_constant(1, Float(0.5F));
}

void hardsigmoid(Routine& r) {
    unary(r, [&](Float x) { return between(mad(x, r.constant(0), r.constant(1)), 0.0F, 1.0F); });
}

void hardmish(Routine& r) {
    unary(r, [](Float x) { return x * between(mad(x, 0.5F, 1.0F), 0.0F, 1.0F); });
}

void hardtanh(Routine& r) {
    unary(r, [&](Float x) { return between(x, r.float_arg(1), r.float_arg(2)); });
}

// Unlike hardtanh, it goes through DEST between the two bounds.
void clamp(Routine& r) {
    unary(r, [&](Float x) { return max(x, r.float_arg(1)); });
    unary(r, [&](Float x) { return min(x, r.float_arg(2)); });
    r.set_constant(0, r.float_arg(2));
}

void softshrink(Routine& r) {
    const Float width = r.float_arg(1);
    unary(r, [&](Float x) { return select(x > width, x - width, select(x < -width, x + width, 0.0F)); });
}

// slot, the result for zero
void heaviside(Routine& r) {
    unary(r, [&](Float x) { return select(abs(x) == 0.0F, r.float_arg(1), copy_sign(0.5F, x) + 0.5F); });
}

enum class Side : uint8_t { Lower, Upper };

// The unit orders by sign and magnitude, which is right for two's complement while the bound is not negative.
Int bounded(Int x, Side side, uint32_t bound) {
    const bool inverted = numerics::is_negative(bound);
    const Float value = as_float(inverted ? ~x : x);
    const Float limit = as_float(inverted ? ~bound : bound);
    const Int result = bits((side == Side::Lower) != inverted ? max(value, limit) : min(value, limit));
    return inverted ? ~result : result;
}

void relu_int32(Routine& r) { r.store_int(r.arg(0), bounded(r.load_int(r.arg(0)), Side::Lower, 0)); }

template <Side kSide>
void bound_int32(Routine& r) {
    const Int result = bounded(r.load_int(r.arg(0)), kSide, r.arg(1));
    r.store_int(r.arg(0), kSide == Side::Upper ? bounded(result, Side::Lower, 0) : result);
}

template <Side kSide>
void bound_uint32(Routine& r) {
    const Int shifted = r.load_int(r.arg(0)) ^ numerics::kSignBit;
    r.store_int(r.arg(0), bounded(shifted, kSide, r.arg(1) ^ numerics::kSignBit) ^ numerics::kSignBit);
}

template <Side kSide>
void bound_uint16(Routine& r) {
    const Int x = r.load_uint16(r.arg(0));
    const Int bound = r.arg(1);
    r.store_uint16(r.arg(0), select(kSide == Side::Lower ? x < bound : bound < x, bound, x));
}

void clamp_int32(Routine& r) {
    const uint32_t high = r.arg(2);
    r.store_int(r.arg(0), bounded(bounded(r.load_int(r.arg(0)), Side::Lower, r.arg(1)), Side::Upper, high));
    r.set_constant(0, Int(numerics::is_negative(high) ? ~high : high));
}

}  // namespace

std::span<const Entry> piecewise_linear_entries() {
    static constexpr Entry kEntries[] = {
        {"relu_tile_init", plain_init},
        {"relu_tile", relu},
        {"relu_tile_int32", relu_int32},
        {"relu_min_tile_init", plain_init},
        {"relu_min_tile", relu_min},
        {"relu_min_tile_int32", bound_int32<Side::Lower>},
        {"relu_min_tile_uint32", bound_uint32<Side::Lower>},
        {"relu_min_tile_uint16", bound_uint16<Side::Lower>},
        {"relu_max_tile_init", plain_init},
        {"relu_max_tile", relu_max},
        {"relu_max_tile_init_pack", plain_init, Thread::Pack},
        {"relu_max_tile_pack", relu_max, Thread::Pack},
        {"relu_max_tile_int32", bound_int32<Side::Upper>},
        {"relu_max_tile_uint32", bound_uint32<Side::Upper>},
        {"relu_max_tile_uint16", bound_uint16<Side::Upper>},
        {"leaky_relu_tile_init", plain_init},
        {"leaky_relu_tile", leaky_relu},
        {"prelu_tile_init", plain_init},
        {"prelu_tile", leaky_relu},
        {"hardsigmoid_tile_init", init_hardsigmoid},
        {"hardsigmoid_tile", hardsigmoid},
        {"hardsigmoid_tile_init_pack", init_hardsigmoid, Thread::Pack},
        {"hardsigmoid_tile_pack", hardsigmoid, Thread::Pack},
        {"hardmish_tile_init", plain_init},
        {"hardmish_tile", hardmish},
        {"hardtanh_tile_init", plain_init},
        {"hardtanh_tile", hardtanh},
        {"hardtanh_tile_init_pack", plain_init, Thread::Pack},
        {"hardtanh_tile_pack", hardtanh, Thread::Pack},
        {"clamp_tile_init", plain_init},
        {"clamp_tile", clamp},
        {"clamp_tile_int32", clamp_int32},
        {"softshrink_tile_init", plain_init},
        {"softshrink_tile", softshrink},
        {"hardshrink_tile_init", plain_init},
        {"hardshrink_tile", hardshrink},
        {"threshold_tile_init", plain_init},
        {"threshold_tile", threshold},
        {"heaviside_tile_init", plain_init},
        {"heaviside_tile", heaviside},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
