#pragma once

#include_next "api/compute/binary_comp.h"

namespace ckernel {

TENSIM_RENAMED(lt_int32_tile_init, lt_int_tile_init<DataFormat::Int32>)
TENSIM_RENAMED(lt_int32_tile, lt_int_tile<DataFormat::Int32>)
TENSIM_RENAMED(gt_int32_tile_init, gt_int_tile_init<DataFormat::Int32>)
TENSIM_RENAMED(gt_int32_tile, gt_int_tile<DataFormat::Int32>)
TENSIM_RENAMED(le_int32_tile_init, le_int_tile_init<DataFormat::Int32>)
TENSIM_RENAMED(le_int32_tile, le_int_tile<DataFormat::Int32>)
TENSIM_RENAMED(ge_int32_tile_init, ge_int_tile_init<DataFormat::Int32>)
TENSIM_RENAMED(ge_int32_tile, ge_int_tile<DataFormat::Int32>)

}  // namespace ckernel
