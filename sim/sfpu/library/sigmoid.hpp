// The sigmoid and the hyperbolic tangent that other routines are built on. None rounds its result to bfloat16.
#pragma once

#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

// It needs `init_reciprocal`.
Float sigmoid(Routine& r, Float x, bool fp32);

// The init loads all three programmable constants.
void init_tanh(Routine& r, bool fp32);
Float hyperbolic_tangent(Routine& r, Float x, bool fp32);

}  // namespace tensim::sfpu
