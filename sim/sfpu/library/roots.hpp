// The reciprocal and the square root that other routines are built on.
#pragma once

#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

// Less half of a float's bits, this estimates its reciprocal root.
inline constexpr int32_t kRootSeed = 0x5F1110A0;

// How many steps most routines give a reciprocal.
constexpr int newton_steps(bool fp32, bool approx = false) {
    const int accurate = fp32 ? 2 : 1;
    return approx ? 0 : accurate;
}

// Loads the first programmable constant with the 2 of Newton's step.
void init_reciprocal(Routine& r);
void init_reciprocal_unless_approx(Routine& r);
// The hardware's estimate and up to two Newton steps, which are left out where x is zero or infinite.
Float reciprocal(Routine& r, Float x, int steps = 2);
// The same with a 2 from elsewhere, and at least one step.
Float reciprocal_with(Float two, Float x, int steps);
// This one always takes its steps.
Float reciprocal_unguarded(Routine& r, Float x, int steps = 2);

// Newton's steps from any estimate, with no init.
Float refine_reciprocal(Float x, Float estimate, int steps);
// These need no init, and take no care over zero and infinity.
Float positive_reciprocal(Float x, bool fp32);
Float positive_reciprocal_root(Float x);

// The init loads two programmable constants, or all three. `fast` leaves out the care for negative numbers.
void init_square_root(Routine& r, bool approx);
Float square_root(Routine& r, Float x, bool approx, bool fast);
Float reciprocal_root(Routine& r, Float x, bool approx, bool fast);

// Needs no init. Zero, infinities and NaN pass through.
Float newton_square_root(Float x, int steps = 2);

}  // namespace tensim::sfpu
