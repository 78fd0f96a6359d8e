#pragma once

#include_next "api/compute/eltwise_unary/rsqrt.h"

namespace ckernel {

template <bool legacy_compat>
TENSIM_REMOVED("`rsqrt_tile_init()`")
TENSIM_API void rsqrt_tile_init() {
    rsqrt_tile_init();
}

template <bool legacy_compat, bool FAST_APPROX = false>
TENSIM_REMOVED("`rsqrt_tile`, or `rsqrt_tile<RsqrtMode::Fast>`")
TENSIM_API void rsqrt_tile(uint32_t idst) {
    rsqrt_tile<FAST_APPROX ? RsqrtMode::Fast : RsqrtMode::Default>(idst);
}

}  // namespace ckernel
