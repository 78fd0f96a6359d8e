// Some routines move through DEST by address mode 6, whose step is whatever the last init to set it has left.
#pragma once

#include <functional>

#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

struct Sweep {
    uint32_t vector_mode = static_cast<uint32_t>(VectorMode::RC);
    uint32_t iterations = 8;  // From the start of each face.
    uint32_t entries = 1;     // In each iteration.
    Thread thread = Thread::Math;
};

// Runs `body` on the elements that the card would reach. With a step that is not the routine's own, it misses some.
void sweep(Routine& r, const Sweep& shape, const std::function<void()>& body);

}  // namespace tensim::sfpu
