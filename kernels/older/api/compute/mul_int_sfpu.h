#pragma once

#include_next "api/compute/mul_int_sfpu.h"

namespace ckernel {

TENSIM_TYPED(mul_int32_tile, mul_int_tile, Int32)
TENSIM_TYPED(mul_uint32_tile, mul_int_tile, UInt32)
TENSIM_TYPED(mul_uint16_tile, mul_int_tile, UInt16)
TENSIM_RENAMED(mul_int32_tile_init, mul_int_tile_init<DataFormat::Int32>)

TENSIM_REMOVED("`mul_int_tile_init<DataFormat::UInt16>`")
TENSIM_API void mul_int_tile_init() { mul_int_tile_init<DataFormat::UInt16>(); }

}  // namespace ckernel
