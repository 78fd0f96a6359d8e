#pragma once

#include_next "api/compute/sub_int_sfpu.h"

namespace ckernel {

TENSIM_TYPED(sub_int32_tile, sub_int_tile, Int32)
TENSIM_TYPED(sub_uint32_tile, sub_int_tile, UInt32)
TENSIM_TYPED(sub_uint16_tile, sub_int_tile, UInt16)

}  // namespace ckernel
