// What the gates of a mixture of experts share. Slots 0 to 2 of 16-bit DEST hold each expert's score, index and biased
// score, by which it is ranked. Slot 3 is scratch. The eight even or odd columns of DEST's rows are sorted side by
// side.
#pragma once

#include <span>

#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {

// The calls of these also use the FPU, and so have handlers of their own.
extern const Entry kGenericGateInit;
extern const Entry kGenericGate;
extern const Entry kGeneralizedGate;
extern const Entry kGateFinish;
extern const Entry kGateOutput;

namespace experts {

inline constexpr uint32_t kScores = 0;
inline constexpr uint32_t kIndices = 1;
inline constexpr uint32_t kKeys = 2;
inline constexpr uint32_t kScratch = 3;
inline constexpr uint32_t kColumns = 16;

// The even or odd columns of DEST's rows, from one row on.
struct Strip {
    uint32_t row = 0;
    uint32_t odd = 0;

    Strip operator+(uint32_t rows) const { return {row + rows, odd}; }
};

inline constexpr Strip kEven{0, 0};
inline constexpr Strip kOdd{0, 1};

// The index of a rank holds the bits of its score above those of the expert's index.
using Ranks = std::span<Ranked>;

struct Sixteen {
    std::array<Ranked, 16> all;

    Ranks lower() { return Ranks(all).first(8); }
    Ranks upper() { return Ranks(all).last(8); }
};

Routine& at(Routine& r, Strip strip);
void load(Routine& r, Ranks ranks, Strip from);
void store(Routine& r, Ranks ranks, Strip to);
void store_without_keys(Routine& r, Ranks ranks, Strip to);

// Orders each rank of the first half against its like in the second.
void order_halves(Ranks ranks, bool ascending = false, bool swap_ties = false);
// Sorts a run that rises and then falls. Ties swap, if at all, only within fours.
void sort_bitonic(Ranks ranks, bool ascending = false, bool swap_ties = false);
// These leave runs that descend and ascend by turns. The last takes eights that each rise and fall.
void sort_fours(Ranks ranks);
void sort_eights(Sixteen& ranks);
void resort_eights(Sixteen& ranks);

// Gives each column the ranks of one to its left.
void rotate_ranks(Routine& r, Ranks from, Ranks to, uint32_t distance);

Float sum_of_four(Float a, Float b, Float c, Float d);
// Both take the first `rows` scores of the even columns.
Float sum_of_scores(Routine& r, uint32_t rows);
void scale_scores(Routine& r, uint32_t rows, Float factor);

}  // namespace experts
}  // namespace tensim::sfpu
