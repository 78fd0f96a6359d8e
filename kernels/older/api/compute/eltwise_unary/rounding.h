#pragma once

#include_next "api/compute/eltwise_unary/rounding.h"

namespace ckernel {

TENSIM_RENAMED(ceil_tile_float32, ceil_tile)
TENSIM_RENAMED(floor_tile_float32, floor_tile)
TENSIM_RENAMED(trunc_tile_float32, trunc_tile)
TENSIM_RENAMED(frac_tile_float32, frac_tile)

}  // namespace ckernel
