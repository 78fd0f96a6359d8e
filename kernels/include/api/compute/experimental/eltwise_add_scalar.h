#pragma once

#include "api/compute/common.h"
#include "api/compute/compute_kernel_api.h"
#include "api/compute/eltwise_binary.h"
#include "tensim/compute/forms.h"

namespace ckernel {

template <EltwiseBinaryReuseDestType binary_reuse_dest = EltwiseBinaryReuseDestType::DEST_TO_SRCA>
TENSIM_API void deepseek_binary_dest_reuse_add_tiles_init(uint32_t icb0, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWADD, BroadcastType::NONE, binary_reuse_dest>, false);
}

template <bool fp32_dest_acc_en = DST_ACCUM_MODE,
          EltwiseBinaryReuseDestType binary_reuse_dest = EltwiseBinaryReuseDestType::DEST_TO_SRCA>
TENSIM_API void deepseek_binary_dest_reuse_add_tiles(uint32_t icb, uint32_t itile, uint32_t idst) {
    tensim::dest_call<fp32_dest_acc_en>(
        TENSIM_SELF, icb, icb, itile, itile, idst,
        tensim::kElementwise<EltwiseBinaryType::ELWADD, BroadcastType::NONE, binary_reuse_dest>);
}

}  // namespace ckernel
