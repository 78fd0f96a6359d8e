#pragma once

#include_next "api/compute/compute_kernel_api.h"

// These were declared here.
#include "api/compute/binary_max_min.h"
#include "api/compute/topk.h"
#ifdef TENSIM_FROM_compute_kernel_api
#include "api/compute/eltwise_unary/comp.h"
#include "api/compute/eltwise_unary/elu.h"
#include "api/compute/eltwise_unary/rsqrt.h"
#include "api/compute/eltwise_unary/trigonometry.h"
#endif

namespace ckernel {

template <std::integral auto vec_mode, bool fast_and_approx = false>
TENSIM_REMOVED("`sigmoid_tile` with a `VectorMode`")
TENSIM_API void sigmoid_tile(uint32_t idst) {
    sigmoid_tile<static_cast<VectorMode>(vec_mode), fast_and_approx>(idst);
}

// It took the next slot, whatever the second argument.
TENSIM_REMOVED("`binary_max_tile(idst, idst + 1, idst)`")
TENSIM_API void max_tile(uint32_t idst0, uint32_t /*idst1*/, int vector_mode = static_cast<int>(VectorMode::RC)) {
    binary_max_tile(idst0, idst0 + 1, idst0, static_cast<VectorMode>(vector_mode));
}

TENSIM_RENAMED(max_tile_init, binary_max_tile_init)
TENSIM_UNMODELLED(store_compute_special_value_flags_to_l1)

}  // namespace ckernel
