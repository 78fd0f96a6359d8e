#pragma once

#include "api/compute/common_globals.h"
#include "tensim/vector/offered.h"

namespace ckernel {

TENSIM_API void rounding_op_tile_init() { TENSIM_CALL(); }
TENSIM_API void ceil_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void floor_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void trunc_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void frac_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void stochastic_round_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void round_tile(uint32_t idst, int32_t decimals) {
    TENSIM_CALL(idst, decimals, __builtin_constant_p(decimals));
}

}  // namespace ckernel
