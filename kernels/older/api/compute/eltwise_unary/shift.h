#pragma once

#include_next "api/compute/eltwise_unary/shift.h"

namespace ckernel {

TENSIM_WAS_INT32(left_shift_tile)
TENSIM_WAS_INT32(right_shift_tile)

}  // namespace ckernel
