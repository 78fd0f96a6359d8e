#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void reshuffle_rows_tile_init() { TENSIM_CALL(); }
TENSIM_API void reshuffle_rows_tile(uint32_t idst, uint32_t idx_addr) { TENSIM_CALL(idst, idx_addr); }

}  // namespace ckernel
