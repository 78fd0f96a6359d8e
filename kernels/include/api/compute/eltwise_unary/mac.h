#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

template <DataFormat data_format>
TENSIM_API void mac_tile_init() {
    TENSIM_CALL();
}

template <DataFormat data_format>
TENSIM_API void mac_tile(uint32_t idst0, uint32_t idst1, uint32_t idst2, uint32_t odst) {
    static_assert(data_format == DataFormat::Float32 || data_format == DataFormat::Float16_b);
    TENSIM_CALL(idst0, idst1, idst2, odst);
}

}  // namespace ckernel
