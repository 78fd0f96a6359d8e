// What most float routines do last. A store to 16-bit DEST would truncate.
#pragma once

#include "sim/sfpu/values.hpp"

namespace tensim::sfpu {

inline Float round_unless(bool fp32, Float x) { return fp32 ? x : round_to_bf16(x); }

}  // namespace tensim::sfpu
