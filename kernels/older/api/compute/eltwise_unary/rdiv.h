#pragma once

#include_next "api/compute/eltwise_unary/rdiv.h"

namespace ckernel {

template <RoundingMode rounding_mode = RoundingMode::None, std::integral Mode>
TENSIM_REMOVED("`rdiv_tile` with a `VectorMode`")
TENSIM_API void rdiv_tile(uint32_t idst, uint32_t value, Mode vector_mode) {
    rdiv_tile<rounding_mode>(idst, value, static_cast<VectorMode>(vector_mode));
}

}  // namespace ckernel
