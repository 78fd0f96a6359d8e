#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/formats.h"

namespace ckernel {

TENSIM_API void binary_bitwise_tile_init() { TENSIM_CALL(); }

template <DataFormat data_format>
TENSIM_API void bitwise_and_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst, tensim::integer_format<data_format>());
}

template <DataFormat data_format>
TENSIM_API void bitwise_or_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst, tensim::integer_format<data_format>());
}

template <DataFormat data_format>
TENSIM_API void bitwise_xor_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst, tensim::integer_format<data_format>());
}

}  // namespace ckernel
