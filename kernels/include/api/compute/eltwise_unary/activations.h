#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/float32_input.h"

namespace ckernel {

TENSIM_API void hardsigmoid_tile_init() { TENSIM_CALL(); }

TENSIM_API void hardsigmoid_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void hardsigmoid_tile_init_pack() { TENSIM_CALL(); }

TENSIM_API void hardsigmoid_tile_pack(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void softsign_tile_init() { TENSIM_CALL(); }

TENSIM_API void softsign_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void celu_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void celu_tile(uint32_t idst, uint32_t alpha, uint32_t alpha_recip) {
    TENSIM_CALL(idst, alpha, alpha_recip, is_fp32_dest_acc_en, tensim::kFloat32Input, __builtin_constant_p(alpha),
                __builtin_constant_p(alpha_recip));
}

TENSIM_API void softshrink_tile_init() { TENSIM_CALL(); }

TENSIM_API void softshrink_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void hardshrink_tile_init() { TENSIM_CALL(); }

TENSIM_API void hardshrink_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

}  // namespace ckernel
