// The functions of compute_kernel_api.h that read or clear a sign.
#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void abs_tile_init() { TENSIM_CALL(); }
TENSIM_API void abs_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void abs_tile_int32(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void sign_tile_init() { TENSIM_CALL(); }
TENSIM_API void sign_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void signbit_tile_init() { TENSIM_CALL(); }
TENSIM_API void signbit_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void signbit_tile_int32_init() { TENSIM_CALL(); }
TENSIM_API void signbit_tile_int32(uint32_t idst) { TENSIM_CALL(idst); }

}  // namespace ckernel
