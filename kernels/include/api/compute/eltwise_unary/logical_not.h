#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/formats.h"

namespace ckernel {

TENSIM_API void logical_not_tile_init() { TENSIM_CALL(); }

template <DataFormat data_format>
TENSIM_API void logical_not_tile(uint32_t idst) {
    TENSIM_CALL(idst,
                tensim::format_among<data_format, DataFormat::Float32, DataFormat::Float16_b, DataFormat::Bfp8_b,
                                     DataFormat::Bfp4_b, DataFormat::Int32, DataFormat::UInt32, DataFormat::UInt16>());
}

}  // namespace ckernel
