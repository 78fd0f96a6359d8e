// What the primitives of an SFPU routine did to one lane.
#pragma once

#include <optional>
#include <vector>

#include "sim/explain/trace.hpp"

namespace tensim::explain {

bool is_float_store(numerics::LaneOp op);
Encoding encoding_after(numerics::LaneOp op);

// The step that this one rounds to nearest-even with integer instructions, if it does.
std::optional<uint32_t> rounded_to_even_by(const std::vector<sfpu::Step>& steps, uint32_t step);

// The result of a primitive that rounds, had it not. It is empty for the others.
std::optional<Real> exact_result(numerics::LaneOp op, uint32_t a, uint32_t b, uint32_t c);

// Fills in the primitives' results. A routine that only rounds one sum or product gets that as its form and terms.
// Returns which operands matter, given the way that each condition went.
std::vector<bool> work_out_routine(Stage& stage);

// The primitive that converts the result for DEST, if there is one.
std::optional<size_t> final_store_of(const Stage& stage);

// The primitive that holds the result before it is rounded or cut for DEST.
size_t before_last_rounding(const Stage& stage);

}  // namespace tensim::explain
