// Floats rounded to whole numbers or to fewer bits, which stay floats.
#pragma once

#include "sim/sfpu/values.hpp"

namespace tensim::sfpu {

Float round_toward_zero(Float x);
Float round_down(Float x);
Float round_up(Float x);

// Drops low bits of the fraction, and grows if they reach the top bits of `threshold`, which has 23.
// Denormals become +0, and NaN infinity (tt-isa-documentation, SFPSTOCHRND).
Float round_by_threshold(Float x, uint32_t dropped, Int threshold);

}  // namespace tensim::sfpu
