#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void lgamma_stirling_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void lgamma_stirling_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

TENSIM_API void lgamma_stirling_float_tile_init() { TENSIM_CALL(); }

TENSIM_API void lgamma_stirling_float_tile(uint32_t idst0, uint32_t idst1, uint32_t idst2) {
    TENSIM_CALL(idst0, idst1, idst2);
}

TENSIM_API void lgamma_adjusted_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void lgamma_adjusted_tile(uint32_t idst0, uint32_t idst1, uint32_t idst2, uint32_t idst3) {
    TENSIM_CALL(idst0, idst1, idst2, idst3, is_fp32_dest_acc_en);
}

}  // namespace ckernel
