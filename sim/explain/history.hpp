// How each result of an SFPU routine came about, for all lanes at once.
#pragma once

#include <vector>

#include "sim/explain/recipe.hpp"

namespace tensim::explain {

// A set of the flags below.
struct LaneHistory {
    static constexpr uint8_t kRounded = 1;
    static constexpr uint8_t kFlushed = 2;
    static constexpr uint8_t kFromDest = 4;
    static constexpr uint8_t kFromInfinity = 8;
    static constexpr uint8_t kFromNan = 16;
    static constexpr uint8_t kFloat = 32;

    [[nodiscard]] bool has(uint8_t all) const { return (flags & all) == all; }

    uint8_t flags = 0;
};

// In the order of the map's results.
std::vector<LaneHistory> histories_of(const tensix::VectorOp& op, const RoutineMap& map, const CoreState& before);

}  // namespace tensim::explain
