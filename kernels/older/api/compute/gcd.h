#pragma once

#include_next "api/compute/gcd.h"

namespace ckernel {

TENSIM_IN_PLACE(gcd_tile)

}  // namespace ckernel
