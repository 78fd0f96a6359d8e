#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/formats.h"

namespace ckernel {

TENSIM_API void fill_tile_init() { TENSIM_CALL(); }
TENSIM_API void fill_tile(uint32_t idst, float param0) { TENSIM_CALL(idst, __builtin_bit_cast(uint32_t, param0)); }
TENSIM_API void fill_tile_bitcast(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

template <DataFormat data_format>
TENSIM_API void fill_tile_int(uint32_t idst, uint32_t param0) {
    TENSIM_CALL(idst, param0, tensim::integer_format<data_format>());
}

}  // namespace ckernel
