// The shapes in which routines that work across lanes take a tile.
#pragma once

#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

inline constexpr uint32_t kSide = 32;
inline constexpr uint32_t kLanes = numerics::kSfpuLanes;
inline constexpr uint32_t kElements = kSide * kSide;
// A register is four groups of eight lanes, and a load fills each group from another row.
inline constexpr uint32_t kBandRows = 4;
inline constexpr uint32_t kGroupLanes = 8;

template <typename Function>
Indices tabulate(uint32_t count, Function function) {
    Indices indices(count);
    for (uint32_t index = 0; index < count; ++index) {
        indices[index] = function(index);
    }
    return indices;
}

constexpr uint32_t row_of(uint32_t element) { return element / 512 * 16 + element / 16 % 16; }
constexpr uint32_t column_of(uint32_t element) { return element / 256 % 2 * 16 + element % 16; }

// Each returns the routine, with its cover set. Rows and entries run on into later slots.
Routine& at_tile(Routine& r);
Routine& at_entry(Routine& r, uint32_t entry);
// The lanes are in the order that SFPTRANSP leaves: the even and odd columns of the left face, then of the right.
Routine& at_row(Routine& r, uint32_t row);
// In every row, the eight columns `first`, `first` + 2, and so on. A row is one group of lanes.
Routine& at_alternate_columns(Routine& r, uint32_t first);
// The first or second of each pair of columns. Half a row is one group of lanes.
Routine& at_pair_members(Routine& r, uint32_t member);

// Moves each lane up within its group. `lanes` is the value's width.
Float rotate(Routine& r, Float value, uint32_t lanes, uint32_t distance);

// Combines each lane with the one at each distance in turn. With 1, 2 and 4 every lane has met its whole group.
template <typename Combine>
Float fold_groups(Routine& r, Float value, uint32_t lanes, std::initializer_list<uint32_t> distances, Combine combine) {
    for (const uint32_t distance : distances) {
        value = combine(value, rotate(r, value, lanes, distance));
    }
    return value;
}

inline Float sum_of(Float a, Float b) { return a + b; }

// The store that puts the low half of a word where the packer looks for a uint16 in 32-bit DEST.
void store_for_uint16_pack(Routine& r, uint32_t slot, Int value);

// A value, and the index that follows it through a sort.
struct Ranked {
    Float value;
    Int index;
};

// Leaves the greater in `high`.
void exchange(Ranked& high, Ranked& low, bool swap_ties = false);

}  // namespace tensim::sfpu
