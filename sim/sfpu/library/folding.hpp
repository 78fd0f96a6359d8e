// Where the card's compiler changes bits because it knows an argument.
#pragma once

#include "sim/sfpu/values.hpp"

namespace tensim::sfpu {

// A product with a known 1 or -1 is no multiplication, so -0 and the bits of a NaN survive it.
inline Float scale(Float x, Float factor, bool factor_is_known) {
    if (!factor_is_known || factor.routine != nullptr || numerics::magnitude_of(factor.word) != numerics::kOne) {
        return x * factor;
    }
    return numerics::is_negative(factor.word) ? -x : x;
}

}  // namespace tensim::sfpu
