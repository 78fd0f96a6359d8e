#pragma once

#include "api/compute/compute_kernel_api.h"

namespace ckernel {

TENSIM_API void csa_index_remap_init() { TENSIM_CALL(); }

template <uint32_t ROW_OFFSET>
TENSIM_API void csa_index_remap(uint32_t idst) {
    TENSIM_CALL(idst, ROW_OFFSET);
}

}  // namespace ckernel
