#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void softcap_tile_init() { TENSIM_CALL(); }

TENSIM_API void softcap_tile(uint32_t idst, uint32_t beta, uint32_t beta_recip) {
    TENSIM_CALL(idst, beta, beta_recip, __builtin_constant_p(beta), __builtin_constant_p(beta_recip));
}

}  // namespace ckernel
