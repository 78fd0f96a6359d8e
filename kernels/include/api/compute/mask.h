#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void mask_tile_init() { TENSIM_CALL(); }

TENSIM_API void mask_tile(uint32_t idst_data, uint32_t idst2_mask, DataFormat data_format = DataFormat::Float16_b) {
    TENSIM_CALL(idst_data, idst2_mask, data_format);
}

TENSIM_API void mask_posinf_tile(uint32_t idst_data, uint32_t idst2_mask) { TENSIM_CALL(idst_data, idst2_mask); }

}  // namespace ckernel
