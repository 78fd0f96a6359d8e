#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void xielu_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void xielu_tile(uint32_t idst, uint32_t alpha_p, uint32_t alpha_n) {
    TENSIM_CALL(idst, alpha_p, alpha_n, is_fp32_dest_acc_en, __builtin_constant_p(alpha_n));
}

}  // namespace ckernel
