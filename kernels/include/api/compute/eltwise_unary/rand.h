#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void rand_tile_init(uint32_t seed = 0, uint32_t stream_id = 0) {
    TENSIM_CALL(seed + stream_id * 0x9E3779B9U);
}
TENSIM_API void rand_tile(uint32_t idst, uint32_t from, uint32_t scale) { TENSIM_CALL(idst, from, scale); }

}  // namespace ckernel
