#pragma once

#include_next "api/compute/add_int_sfpu.h"

namespace ckernel {

TENSIM_TYPED(add_int32_tile, add_int_tile, Int32)
TENSIM_TYPED(add_uint32_tile, add_int_tile, UInt32)
TENSIM_TYPED(add_uint16_tile, add_int_tile, UInt16)

}  // namespace ckernel
