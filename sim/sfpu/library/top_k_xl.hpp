// The routines of the long top-k whose calls also involve the FPU, and so have handlers of their own.
#pragma once

#include "sim/sfpu/program_cache.hpp"

namespace tensim::sfpu {

extern const Entry kLongSortInit;
extern const Entry kLongMerge;
extern const Entry kLongRebuild;
extern const Entry kLongCopyPadding;

}  // namespace tensim::sfpu
