// The reciprocal and the square root that other routines are built on.
#pragma once

#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

// Loads the first programmable constant with the 2 of Newton's step.
void init_reciprocal(Routine& r);
// The hardware's estimate and up to two Newton steps, which are left out where x is zero or infinite.
Float reciprocal(Routine& r, Float x, int steps = 2);
// This one always takes its steps.
Float reciprocal_unguarded(Routine& r, Float x, int steps = 2);

// Newton's steps from any estimate, with no init.
Float refine_reciprocal(Float x, Float estimate, int steps);

// The init loads two programmable constants, or all three. `fast` leaves out the care for negative numbers.
void init_square_root(Routine& r, bool approx);
Float square_root(Routine& r, Float x, bool approx, bool fast);
Float reciprocal_root(Routine& r, Float x, bool approx, bool fast);

// Needs no init. Zero, infinities and NaN pass through.
Float newton_square_root(Float x, int steps = 2);

}  // namespace tensim::sfpu
