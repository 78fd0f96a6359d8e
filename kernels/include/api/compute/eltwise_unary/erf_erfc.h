#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/float32_input.h"

namespace ckernel {

template <bool fast_and_approx = true>
TENSIM_API void erf_tile_init() {
    TENSIM_CALL(fast_and_approx);
}

template <bool fast_and_approx = true>
TENSIM_API void erf_tile(uint32_t idst) {
    TENSIM_CALL(idst, fast_and_approx, tensim::kFloat32Input);
}

TENSIM_API void erfc_tile_init() { TENSIM_CALL(); }

TENSIM_API void erfc_tile(uint32_t idst) { TENSIM_CALL(idst); }

}  // namespace ckernel
