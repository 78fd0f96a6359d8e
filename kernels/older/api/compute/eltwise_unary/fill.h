#pragma once

#include_next "api/compute/eltwise_unary/fill.h"

namespace ckernel {

TENSIM_WAS_INT32(fill_tile_int)

}  // namespace ckernel
