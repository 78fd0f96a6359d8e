#pragma once

#include_next "api/compute/eltwise_unary/rpow.h"

namespace ckernel {

template <std::integral Mode>
TENSIM_REMOVED("`rpow_tile` with a `VectorMode`")
TENSIM_API void rpow_tile(uint32_t idst, uint32_t base, Mode vector_mode) {
    rpow_tile(idst, base, static_cast<VectorMode>(vector_mode));
}

}  // namespace ckernel
