#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void polygamma_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void polygamma_tile(uint32_t idst, uint32_t n_packed, uint32_t scale_packed) {
    TENSIM_CALL(idst, n_packed, scale_packed, is_fp32_dest_acc_en, __builtin_constant_p(n_packed));
}

}  // namespace ckernel
