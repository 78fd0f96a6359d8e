#pragma once

#include_next "api/compute/binary_bitwise_sfpu.h"

namespace ckernel {

TENSIM_TYPED(bitwise_and_binary_tile, bitwise_and_binary_tile, Int32)
TENSIM_TYPED(bitwise_and_uint32_binary_tile, bitwise_and_binary_tile, UInt32)
TENSIM_TYPED(bitwise_and_uint16_binary_tile, bitwise_and_binary_tile, UInt16)
TENSIM_TYPED(bitwise_or_binary_tile, bitwise_or_binary_tile, Int32)
TENSIM_TYPED(bitwise_or_uint32_binary_tile, bitwise_or_binary_tile, UInt32)
TENSIM_TYPED(bitwise_or_uint16_binary_tile, bitwise_or_binary_tile, UInt16)
TENSIM_TYPED(bitwise_xor_binary_tile, bitwise_xor_binary_tile, Int32)
TENSIM_TYPED(bitwise_xor_uint32_binary_tile, bitwise_xor_binary_tile, UInt32)
TENSIM_TYPED(bitwise_xor_uint16_binary_tile, bitwise_xor_binary_tile, UInt16)

}  // namespace ckernel
