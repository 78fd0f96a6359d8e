#pragma once

#include "api/compute/bcast.h"
#include "api/compute/common.h"
#include "api/compute/compute_kernel_api.h"
#include "api/compute/eltwise_binary.h"
#include "tensim/compute/forms.h"

namespace ckernel {

TENSIM_API void deepseek_mul_bcast_scalar_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::SCALAR>, false);
}

TENSIM_API void deepseek_mul_tiles_bcast_scalar_init_short(uint32_t icb0, uint32_t /*icb1*/,
                                                           uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::SCALAR>, false);
}

template <bool fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void deepseek_mul_tiles_bcast_scalar(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1,
                                                uint32_t idst) {
    tensim::dest_call<fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                        tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::SCALAR>);
}

TENSIM_API void mul_tiles_bcast_scalar_block_init(uint32_t /*icb0*/, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL();
}

// It has one phase, whatever the kernel's fidelity.
TENSIM_API void mul_tiles_bcast_scalar_block(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1,
                                             uint32_t idst, uint32_t block_size) {
    for (uint32_t i = 0; i < block_size; ++i) {
        TENSIM_CALL(icb0, icb1, itile0 + i, itile1, idst + i,
                    tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::SCALAR,
                                         EltwiseBinaryReuseDestType::NONE, MathFidelity::LoFi>,
                    i);
    }
}

template <EltwiseBinaryReuseDestType binary_reuse_dest = EltwiseBinaryReuseDestType::DEST_TO_SRCA>
TENSIM_API void deepseek_binary_dest_reuse_tiles_init(uint32_t icb0, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::NONE, binary_reuse_dest>, false);
}

template <bool fp32_dest_acc_en = DST_ACCUM_MODE,
          EltwiseBinaryReuseDestType binary_reuse_dest = EltwiseBinaryReuseDestType::DEST_TO_SRCA>
TENSIM_API void deepseek_binary_dest_reuse_tiles(uint32_t icb, uint32_t itile, uint32_t idst) {
    tensim::dest_call<fp32_dest_acc_en>(
        TENSIM_SELF, icb, icb, itile, itile, idst,
        tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::NONE, binary_reuse_dest>);
}

}  // namespace ckernel
