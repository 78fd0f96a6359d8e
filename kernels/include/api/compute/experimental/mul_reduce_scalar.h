#pragma once

#include "api/compute/common.h"
#include "api/compute/eltwise_binary.h"
#include "tensim/compute/dest_sum.h"
#include "tensim/compute/forms.h"

namespace ckernel {

TENSIM_API void mul_reduce_scalar_init(uint32_t icb0, uint32_t /*icb1*/) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWMUL>);
}

template <MathFidelity mul_fidelity>
TENSIM_API void mul_reduce_scalar_init_fidelity(uint32_t icb0, uint32_t /*icb1*/) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::NONE,
                                           EltwiseBinaryReuseDestType::NONE, mul_fidelity>);
}

// Every `PoolType` gives a sum, as on the card.
template <PoolType reduce_type = PoolType::SUM, bool is_fp32_dest_acc_en = DST_ACCUM_MODE,
          bool accumulate_in_one_tile = false>
TENSIM_API void mul_reduce_scalar_tile(uint32_t icb0, uint32_t icb1, uint32_t ocb, uint32_t num_tiles,
                                       float scaler = 1.0f) {
    tensim::sum_products<MATH_FIDELITY, MATH_FIDELITY, accumulate_in_one_tile, is_fp32_dest_acc_en>(
        TENSIM_SELF, icb0, icb1, ocb, num_tiles, scaler);
}

template <MathFidelity mul_fidelity, MathFidelity reduce_fidelity, bool accumulate_in_one_tile = false,
          PoolType reduce_type = PoolType::SUM, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_reduce_scalar_tile_fidelity(uint32_t icb0, uint32_t icb1, uint32_t ocb, uint32_t num_tiles,
                                                float scaler = 1.0f) {
    tensim::sum_products<mul_fidelity, reduce_fidelity, accumulate_in_one_tile, is_fp32_dest_acc_en>(
        TENSIM_SELF, icb0, icb1, ocb, num_tiles, scaler);
}

TENSIM_API void mul_reduce_scalar_uninit() { TENSIM_CALL(); }

}  // namespace ckernel
