#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void sfpu_sum_int_init() { TENSIM_CALL(); }
TENSIM_API void sfpu_sum_int_col(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void sfpu_sum_int_row(uint32_t idst) { TENSIM_CALL(idst); }

// The card adds the whole of the next slot, whatever the other arguments are.
TENSIM_API void sfpu_add_int(uint32_t idst, uint32_t /*dst_offset*/ = 2, int32_t /*iterations*/ = 8) {
    TENSIM_CALL(idst);
}

}  // namespace ckernel
