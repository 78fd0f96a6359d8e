#pragma once

#include "tensim/call.h"

// Hints about load latency, for the card's compiler.
#define tt_l1_ptr
#define tt_reg_ptr

#define FORCE_INLINE inline __attribute__((always_inline))
