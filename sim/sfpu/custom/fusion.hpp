// Combines operations as SFPI 7.87's compiler does, wherever that changes a bit. docs/sfpi.md gives the rules.
#pragma once

#include "sim/sfpu/custom/recording.hpp"

namespace tensim::sfpu::custom {

// Afterwards the mode of a sum or a product says which of its terms are negated.
inline constexpr uint8_t kNegateFirst = 1;
inline constexpr uint8_t kNegateAddend = 2;

// And an assignment, a sum, a product or a negation may have this operand, which the disabled lanes keep.
inline constexpr size_t kOldLanes = 3;

constexpr bool is_arithmetic(Op op) { return op >= Op::Add && op <= Op::Negate; }

// Operations keep their indices, and those that nothing needs become `Nothing`. Adds the fates and any doubts.
std::vector<Operation> fuse(const Recording& recording, const IsStraight& is_straight, Translation& translation);

}  // namespace tensim::sfpu::custom
