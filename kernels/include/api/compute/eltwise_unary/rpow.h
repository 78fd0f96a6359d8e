#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void rpow_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void rpow_tile(uint32_t idst, uint32_t base_val, VectorMode vector_mode = VectorMode::RC) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, base_val, vector_mode);
}

}  // namespace ckernel
