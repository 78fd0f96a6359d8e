#pragma once

#include_next "api/compute/lcm.h"

namespace ckernel {

TENSIM_IN_PLACE(lcm_tile)

}  // namespace ckernel
