#pragma once

#include_next "api/compute/eltwise_unary/logical_not.h"

namespace ckernel {

TENSIM_RENAMED(logical_not_unary_tile_init, logical_not_tile_init)
TENSIM_RENAMED(logical_not_unary_tile, logical_not_tile<DataFormat::Float16_b>)
TENSIM_RENAMED(logical_not_unary_tile_int32, logical_not_tile<DataFormat::Int32>)
TENSIM_RENAMED(logical_not_unary_tile_uint32, logical_not_tile<DataFormat::UInt32>)

}  // namespace ckernel
