#pragma once

#include_next "api/compute/eltwise_unary/bitwise.h"

namespace ckernel {

TENSIM_WAS_INT32(bitwise_and_tile)
TENSIM_WAS_INT32(bitwise_or_tile)
TENSIM_WAS_INT32(bitwise_xor_tile)

}  // namespace ckernel
