#pragma once

#ifdef TRISC_UNPACK
#include "llk_unpack_common_api.h"

// As with `tilizeA_B_reduce_init`, it is the block's template arguments that count.
template <bool neginf_srcA = false, uint32_t reload_srcB = false, bool zero_srcA = false, bool zero_srcA_reduce = false>
TENSIM_API void llk_unpack_tilizeA_B_init(uint32_t operandA, uint32_t operandB, uint32_t ct_dim) {
    TENSIM_CALL(operandA, operandB, ct_dim);
}
#endif
