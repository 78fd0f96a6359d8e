#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void clamped_silu_glu_tile_init() { TENSIM_CALL(); }

TENSIM_API void clamped_silu_glu_tile(uint32_t idst0, uint32_t idst1, uint32_t odst,
                                      VectorMode vector_mode = VectorMode::RC) {
    TENSIM_CALL(idst0, idst1, odst, vector_mode);
}

}  // namespace ckernel
