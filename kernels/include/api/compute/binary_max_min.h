#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void binary_max_tile_init() { TENSIM_CALL(); }
TENSIM_API void binary_max_tile(uint32_t idst0, uint32_t idst1, uint32_t odst,
                                VectorMode vector_mode = VectorMode::RC) {
    TENSIM_CALL(idst0, idst1, odst, vector_mode);
}

TENSIM_API void binary_max_int32_tile_init() { TENSIM_CALL(); }
TENSIM_API void binary_max_int32_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst);
}

TENSIM_API void binary_max_uint32_tile_init() { TENSIM_CALL(); }
TENSIM_API void binary_max_uint32_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst);
}

TENSIM_API void binary_min_tile_init() { TENSIM_CALL(); }
TENSIM_API void binary_min_tile(uint32_t idst0, uint32_t idst1, uint32_t odst,
                                VectorMode vector_mode = VectorMode::RC) {
    TENSIM_CALL(idst0, idst1, odst, vector_mode);
}

TENSIM_API void binary_min_int32_tile_init() { TENSIM_CALL(); }
TENSIM_API void binary_min_int32_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst);
}

TENSIM_API void binary_min_uint32_tile_init() { TENSIM_CALL(); }
TENSIM_API void binary_min_uint32_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst);
}

}  // namespace ckernel
