// The functions of compute_kernel_api.h that bound a tile by a scalar.
#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void unary_max_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_max_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void unary_max_int32_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_max_int32_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void unary_max_uint32_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_max_uint32_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void unary_min_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_min_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void unary_min_int32_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_min_int32_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void unary_min_uint32_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_min_uint32_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

}  // namespace ckernel
