#pragma once

#include "api/compute/common.h"
#include "tensim/compute/forms.h"

namespace ckernel {

TENSIM_API void mul_bcast_cols_init_short_custom(uint32_t /*icb0*/, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL();
}

// It has one phase, whatever the kernel's fidelity. The card's library drops `idst`, and starts at slot 0.
TENSIM_API void mul_tiles_bcast_cols_custom(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1,
                                            uint32_t /*idst*/, uint32_t ct_dim) {
    for (uint32_t i = 0; i < ct_dim; ++i) {
        TENSIM_CALL(icb0, icb1, itile0 + i, itile1, i,
                    tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::COL,
                                         EltwiseBinaryReuseDestType::NONE, MathFidelity::LoFi>,
                    i);
    }
}

}  // namespace ckernel
