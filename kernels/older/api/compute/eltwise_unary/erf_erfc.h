#pragma once

#include_next "api/compute/eltwise_unary/erf_erfc.h"

namespace ckernel {

template <bool fast_and_approx>
TENSIM_REMOVED("`erfc_tile_init()`")
TENSIM_API void erfc_tile_init() {
    erfc_tile_init();
}

template <bool fast_and_approx>
TENSIM_REMOVED("`erfc_tile`, which has one form")
TENSIM_API void erfc_tile(uint32_t idst) {
    erfc_tile(idst);
}

}  // namespace ckernel
