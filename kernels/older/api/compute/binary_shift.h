#pragma once

#include_next "api/compute/binary_shift.h"

namespace ckernel {

TENSIM_TYPED(binary_left_shift_tile, binary_left_shift_tile, Int32)
TENSIM_TYPED(binary_left_shift_int32_tile, binary_left_shift_tile, Int32)
TENSIM_TYPED(binary_left_shift_uint32_tile, binary_left_shift_tile, UInt32)
TENSIM_TYPED(binary_right_shift_tile, binary_right_shift_tile, Int32)
TENSIM_TYPED(binary_right_shift_int32_tile, binary_right_shift_tile, Int32)
TENSIM_TYPED(binary_right_shift_uint32_tile, binary_right_shift_tile, UInt32)
TENSIM_TYPED(binary_logical_right_shift_tile, binary_logical_right_shift_tile, Int32)
TENSIM_TYPED(binary_logical_right_shift_int32_tile, binary_logical_right_shift_tile, Int32)
TENSIM_TYPED(binary_logical_right_shift_uint32_tile, binary_logical_right_shift_tile, UInt32)

}  // namespace ckernel
