// Floats rounded to whole numbers, which stay floats.
#pragma once

#include "sim/sfpu/values.hpp"

namespace tensim::sfpu {

Float round_toward_zero(Float x);
Float round_down(Float x);

}  // namespace tensim::sfpu
