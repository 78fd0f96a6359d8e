#pragma once

#include_next "api/compute/eltwise_unary/recip.h"

namespace ckernel {

template <bool legacy_compat>
TENSIM_REMOVED("`recip_tile_init()`")
TENSIM_API void recip_tile_init() {
    recip_tile_init();
}

template <bool legacy_compat, typename Mode = VectorMode>
TENSIM_REMOVED("`recip_tile` without a flag")
TENSIM_API void recip_tile(uint32_t idst, Mode vector_mode = VectorMode::RC) {
    recip_tile(idst, static_cast<VectorMode>(vector_mode));
}

template <std::integral Mode>
TENSIM_REMOVED("`recip_tile` with a `VectorMode`")
TENSIM_API void recip_tile(uint32_t idst, Mode vector_mode) {
    recip_tile(idst, static_cast<VectorMode>(vector_mode));
}

}  // namespace ckernel
