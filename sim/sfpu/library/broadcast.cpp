// Arithmetic between a tile and the first row, column or element of another.
#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {
namespace {

constexpr std::string_view kColumnMask = "a column broadcast";

using Operation = Float (*)(Float, Float);

Float difference(Float a, Float b) { return a - b; }
Float product(Float a, Float b) { return a * b; }

void column_init(Routine& r) { r.prepares(kColumnMask); }

// The other even columns of the left faces are multiplied by zero and added, so an infinity there makes the row NaN.
Float first_column(Routine& r, uint32_t slot) {
    constexpr uint32_t kWidth = kSide * kGroupLanes;
    r.needs(kColumnMask);
    const Int mask = r.lane_constants(
        tabulate(kWidth, [](uint32_t lane) { return Float(lane % kGroupLanes == 0 ? 1.0F : 0.0F).word; }));
    const Float masked = at_alternate_columns(r, 0).load(slot) * as_float(mask);
    at_tile(r);
    return r.permute(fold_groups(r, masked, kWidth, {1, 2, 4}, sum_of),
                     tabulate(kElements, [](uint32_t element) { return row_of(element) * kGroupLanes; }));
}

Float first_row(Routine& r, uint32_t slot) {
    r.cover(tabulate(kElements, [](uint32_t element) { return element_at(0, column_of(element)); }));
    const Float row = r.load(slot);
    at_tile(r);
    return row;
}

// It is spread by adding zeros, by way of the last programmable constant.
Float first_element(Routine& r, uint32_t slot) {
    r.set_constant(2, Float());
    r.cover(Indices(kElements, 0));
    const Float element = r.load(slot) + 0.0F;
    at_tile(r);
    return element;
}

// data, the tile to broadcast
template <Operation kOperation, Float (*kSpread)(Routine&, uint32_t)>
void broadcast(Routine& r) {
    const Float other = kSpread(r, r.arg(1));
    unary(r, [&](Float x) { return kOperation(x, other); });
}

// as many data tiles, mean, scale
template <size_t kTiles, Float (*kSpread)(Routine&, uint32_t)>
void normalize(Routine& r) {
    const Float mean = kSpread(r, r.arg(kTiles));
    const Float scale = kSpread(r, r.arg(kTiles + 1));
    for (size_t tile = 0; tile < kTiles; ++tile) {
        r.store(r.arg(tile), (r.load(r.arg(tile)) - mean) * scale);
    }
}

void normalize_by_scalars(Routine& r) {
    // ttsim stops at a programmable constant that differs between lanes.
    r.unverified("with any operands");
    normalize<1, first_element>(r);
}

// data, residual, mean, scale
void normalize_with_residual(Routine& r) {
    const Float mean = first_column(r, r.arg(2));
    const Float scale = first_column(r, r.arg(3));
    unary(r, [&](Float x) { return (x + r.load(r.arg(1)) - mean) * scale; });
}

}  // namespace

std::span<const Entry> broadcast_entries() {
    static constexpr Entry kEntries[] = {
        {"sfpu_bcast_col_init", column_init},
        {"sfpu_add_bcast_col", broadcast<sum_of, first_column>},
        {"sfpu_sub_bcast_col", broadcast<difference, first_column>},
        {"sfpu_mul_bcast_col", broadcast<product, first_column>},
        {"sfpu_bcast_row_init", plain_init},
        {"sfpu_add_bcast_row", broadcast<sum_of, first_row>},
        {"sfpu_sub_bcast_row", broadcast<difference, first_row>},
        {"sfpu_mul_bcast_row", broadcast<product, first_row>},
        {"sfpu_normalize_bcast_col", normalize<1, first_column>},
        {"sfpu_normalize_bcast_col_two_tiles", normalize<2, first_column>},
        {"sfpu_residual_normalize_bcast_col", normalize_with_residual},
        {"sfpu_normalize_bcast_scalar_init", plain_init},
        {"sfpu_normalize_bcast_scalar", normalize_by_scalars},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
