// A short cut for the commonest product of matrices: bfloat16 of ordinary size, in whole faces, into 16-bit DEST.
#pragma once

#include "sim/numerics/dot.hpp"

namespace tensim::numerics {

// The exponents that a source may have, apart from zero.
inline constexpr int kLeastOrdinaryExponent = 91;
inline constexpr int kMostOrdinaryExponent = 154;

// Returns false, having changed nothing, for any other.
bool fpu_ordinary_product(const ProductMode& mode, const HalfTile& a, const HalfTile& b, Tile& dest);

}  // namespace tensim::numerics
