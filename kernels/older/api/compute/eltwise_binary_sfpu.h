#pragma once

#include_next "api/compute/eltwise_binary_sfpu.h"

namespace ckernel {

TENSIM_IN_PLACE(add_binary_tile)
TENSIM_IN_PLACE(sub_binary_tile)
TENSIM_IN_PLACE(rsub_binary_tile)
TENSIM_IN_PLACE(mul_binary_tile)
TENSIM_IN_PLACE(div_binary_tile)
TENSIM_IN_PLACE(power_binary_tile)

}  // namespace ckernel
