// What the primitives of an SFPU routine did to one lane.
#pragma once

#include <optional>
#include <vector>

#include "sim/explain/trace.hpp"

namespace tensim::explain {

// The result of a primitive that rounds, had it not. It is empty for the others.
std::optional<Real> exact_result(numerics::LaneOp op, uint32_t a, uint32_t b, uint32_t c);

// Fills in the primitives' results. A routine that only rounds one sum or product gets that as its form and terms.
// Returns which operands matter, given the way that each condition went.
std::vector<bool> work_out_routine(Stage& stage);

// The primitive that converts the result for DEST, if there is one.
std::optional<size_t> final_store_of(const Stage& stage);

// How each result of a routine came about, for all lanes at once.
struct LaneHistory {
    bool rounded : 1 = false;
    bool flushed : 1 = false;
    bool from_dest : 1 = false;
    bool from_infinity : 1 = false;
    bool from_nan : 1 = false;
    bool is_float : 1 = false;
};

std::vector<LaneHistory> histories_of(const tensix::VectorOp& op, const RoutineMap& map, size_t results,
                                      const CoreState& before);

}  // namespace tensim::explain
