// The float comparisons of eltwise_binary_sfpu.h.
#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void eq_binary_tile_init() { TENSIM_CALL(); }
TENSIM_API void eq_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }

TENSIM_API void ne_binary_tile_init() { TENSIM_CALL(); }
TENSIM_API void ne_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }

TENSIM_API void lt_binary_tile_init() { TENSIM_CALL(); }
TENSIM_API void lt_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }

TENSIM_API void gt_binary_tile_init() { TENSIM_CALL(); }
TENSIM_API void gt_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }

TENSIM_API void le_binary_tile_init() { TENSIM_CALL(); }
TENSIM_API void le_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }

TENSIM_API void ge_binary_tile_init() { TENSIM_CALL(); }
TENSIM_API void ge_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }

}  // namespace ckernel
