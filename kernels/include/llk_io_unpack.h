#pragma once

#ifdef TRISC_UNPACK
#include "tensim/call.h"

TENSIM_API void llk_wait_tiles(int operand, int32_t num_tiles) { TENSIM_CALL(operand, num_tiles); }

TENSIM_API void llk_pop_tiles(int32_t operand, int32_t num_tiles, int32_t /*block_c_dim*/ = 0) {
    TENSIM_CALL(operand, num_tiles);
}
#endif
