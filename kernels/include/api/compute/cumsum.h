#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void cumsum_tile_init() { TENSIM_CALL(); }
TENSIM_API void cumsum_tile(uint32_t idst, bool first = true) { TENSIM_CALL(idst, first); }

}  // namespace ckernel
