#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void logsigmoid_tile_init() { TENSIM_CALL(); }

TENSIM_API void logsigmoid_tile(uint32_t idst_in0, uint32_t idst_in1, uint32_t idst_out) {
    TENSIM_CALL(idst_in0, idst_in1, idst_out);
}

}  // namespace ckernel
