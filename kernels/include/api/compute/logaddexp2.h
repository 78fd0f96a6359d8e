#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void logaddexp2_binary_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void logaddexp2_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst, is_fp32_dest_acc_en);
}

}  // namespace ckernel
