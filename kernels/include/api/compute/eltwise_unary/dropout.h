#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void dropout_kernel_init(uint32_t seed = 0) { TENSIM_CALL(seed); }

TENSIM_API void dropout_tile(uint32_t idst, uint32_t probability, uint32_t scale_factor) {
    TENSIM_CALL(idst, probability, scale_factor);
}

}  // namespace ckernel
