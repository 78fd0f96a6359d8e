#pragma once

#ifdef TRISC_PACK
#include "llk_pack_common_api.h"

template <ReduceDim dim, PackMode pack_mode = PackMode::Default>
TENSIM_API void llk_pack_reduce_mask_config(uint32_t ocb) {
    tensim::refuse_if(pack_mode != PackMode::Default, "`llk_pack_reduce_mask_config` for untilizing");
    TENSIM_CALL(0, 0, ocb, tensim::form(0, dim));
}

TENSIM_API void llk_pack_reduce_mask_clear() { TENSIM_CALL(); }
#endif
