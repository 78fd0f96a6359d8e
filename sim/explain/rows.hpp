// Judges sixteen results of a tile operation at once. It leaves all that is unusual to their recipes.
#pragma once

#include <bitset>

#include "sim/explain/recipe.hpp"

namespace tensim::explain {

struct RowOutcomes {
    std::bitset<tensix::kRowLanes> exact;
    std::bitset<tensix::kRowLanes> rounded;
};

// Whether each operand steps evenly along a row of results, so that the recipes at its ends imply those between.
bool has_even_rows(const TileOpIssued& issued);

// A lane is in neither set if it is not finite, if it may have been flushed, or if a double cannot hold its sum.
RowOutcomes judge_row(const Recipe& first, const Recipe& last, const CoreState& before, const CoreState& after);

}  // namespace tensim::explain
