#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/formats.h"

namespace ckernel {

TENSIM_API void where_tile_init() { TENSIM_CALL(); }

template <DataFormat data_format>
TENSIM_API void where_tile(uint32_t idst0, uint32_t idst1, uint32_t idst2, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, idst2, odst,
                tensim::format_among<data_format, DataFormat::Float16_b, DataFormat::Float32, DataFormat::Int32,
                                     DataFormat::UInt32>());
}

}  // namespace ckernel
