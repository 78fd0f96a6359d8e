// Where a scalar argument that the card's compiler can see gives other bits than one that it cannot.
#pragma once

#include "sim/sfpu/values.hpp"

namespace tensim::sfpu {

inline bool is_left_out(Float scalar, bool literal) { return literal && magnitude(scalar).word == bits(1.0F).word; }

// A product with a literal 1 or -1 is left out, so -0, denormals and the sign of a NaN survive.
inline Float times(Float x, Float scalar, bool literal) {
    if (is_left_out(scalar, literal)) {
        return numerics::is_negative(scalar.word) ? -x : x;
    }
    return x * scalar;
}

}  // namespace tensim::sfpu
