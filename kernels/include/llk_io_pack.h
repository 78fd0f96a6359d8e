#pragma once

#ifdef TRISC_PACK
#include "tensim/call.h"

// The card heeds none of the template arguments.
template <bool skip_sync = false, bool wait_for_blocks = false, bool brisc_pack = false>
TENSIM_API void llk_wait_for_free_tiles(int32_t operand, int32_t num_tiles) {
    TENSIM_CALL(operand, num_tiles);
}

template <bool push_blocks = false, bool brisc_pack = false>
TENSIM_API void llk_push_tiles(int32_t operand, int32_t num_tiles) {
    TENSIM_CALL(operand, num_tiles);
}

TENSIM_UNMODELLED(llk_push_to_brisc)
#endif
