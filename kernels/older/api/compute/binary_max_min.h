#pragma once

#include_next "api/compute/binary_max_min.h"

namespace ckernel {

TENSIM_IN_PLACE(binary_max_tile)
TENSIM_IN_PLACE(binary_max_int32_tile)
TENSIM_IN_PLACE(binary_min_tile)
TENSIM_IN_PLACE(binary_min_int32_tile)

template <std::integral Mode>
TENSIM_REMOVED("`binary_max_tile` with a `VectorMode`")
TENSIM_API void binary_max_tile(uint32_t idst0, uint32_t idst1, uint32_t odst, Mode vector_mode) {
    binary_max_tile(idst0, idst1, odst, static_cast<VectorMode>(vector_mode));
}

template <std::integral Mode>
TENSIM_REMOVED("`binary_min_tile` with a `VectorMode`")
TENSIM_API void binary_min_tile(uint32_t idst0, uint32_t idst1, uint32_t odst, Mode vector_mode) {
    binary_min_tile(idst0, idst1, odst, static_cast<VectorMode>(vector_mode));
}

}  // namespace ckernel
