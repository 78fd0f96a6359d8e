#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/formats.h"

namespace ckernel {

TENSIM_API void bitwise_and_tile_init() { TENSIM_CALL(); }

template <DataFormat data_format>
TENSIM_API void bitwise_and_tile(uint32_t idst, uint32_t param0) {
    TENSIM_CALL(idst, param0, tensim::integer_format<data_format>());
}

TENSIM_API void bitwise_or_tile_init() { TENSIM_CALL(); }

template <DataFormat data_format>
TENSIM_API void bitwise_or_tile(uint32_t idst, uint32_t param0) {
    TENSIM_CALL(idst, param0, tensim::integer_format<data_format>());
}

TENSIM_API void bitwise_xor_tile_init() { TENSIM_CALL(); }

template <DataFormat data_format>
TENSIM_API void bitwise_xor_tile(uint32_t idst, uint32_t param0) {
    TENSIM_CALL(idst, param0, tensim::integer_format<data_format>());
}

}  // namespace ckernel
