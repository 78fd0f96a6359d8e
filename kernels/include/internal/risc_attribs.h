#pragma once

#include "tensim/call.h"

// Hints about load latency, for the card's compiler.
#define tt_l1_ptr
#define tt_reg_ptr

enum class InlineWriteDst : uint8_t { DEFAULT, L1, REG };

#define FORCE_INLINE inline __attribute__((always_inline))
