#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void compute_kernel_hw_cleanup() { TENSIM_CALL(); }

}  // namespace ckernel
