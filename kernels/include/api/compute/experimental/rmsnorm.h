#pragma once

#include "api/compute/common.h"
#include "api/compute/compute_kernel_api.h"
#include "api/compute/eltwise_binary_sfpu.h"
#include "api/compute/eltwise_unary/fill.h"
#include "api/compute/experimental/mul_reduce_scalar.h"
#include "tensim/compute/forms.h"

namespace ckernel {

template <EltwiseBinaryType type = EltwiseBinaryType::ELWADD, uint32_t num_tiles>
TENSIM_API void rmsnorm_bcast_scalar_reuse_tiles_init(uint32_t icb0) {
    TENSIM_CALL(icb0, tensim::kElementwise<type, BroadcastType::SCALAR>, num_tiles, false);
}

template <EltwiseBinaryType type = EltwiseBinaryType::ELWADD, uint32_t num_tiles, bool clear_dest = false,
          bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void rmsnorm_bcast_scalar_reuse_tiles(uint32_t icb, uint32_t itile, uint32_t src_tile_index,
                                                 uint32_t dst_tile_index) {
    for (uint32_t i = 0; i < num_tiles; ++i) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, tensim::kElementwise<type, BroadcastType::SCALAR>,
                                               num_tiles, itile + i, src_tile_index, dst_tile_index + i, i, clear_dest);
    }
}

template <EltwiseBinaryType type, uint32_t num_tiles, MathFidelity math_fidelity, bool unpack_full_transpose = false>
TENSIM_API void rmsnorm_bcast_scalar_reuse_tiles_init_fidelity(uint32_t icb0) {
    TENSIM_CALL(icb0,
                tensim::kElementwise<type, BroadcastType::SCALAR, EltwiseBinaryReuseDestType::NONE, math_fidelity>,
                num_tiles, unpack_full_transpose);
}

template <EltwiseBinaryType type, uint32_t num_tiles, MathFidelity math_fidelity, bool clear_dest = false,
          bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void rmsnorm_bcast_scalar_reuse_tiles_fidelity(uint32_t icb, uint32_t itile, uint32_t src_tile_index,
                                                          uint32_t dst_tile_index) {
    for (uint32_t i = 0; i < num_tiles; ++i) {
        tensim::dest_call<is_fp32_dest_acc_en>(
            TENSIM_SELF, icb,
            tensim::kElementwise<type, BroadcastType::SCALAR, EltwiseBinaryReuseDestType::NONE, math_fidelity>,
            num_tiles, itile + i, src_tile_index, dst_tile_index + i, i, clear_dest);
    }
}

template <uint32_t num_tiles>
TENSIM_API void rmsnorm_mul_bcast_scalar_reuse_tiles_init(uint32_t icb0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::SCALAR>, num_tiles, false);
}

template <uint32_t num_tiles, bool clear_dest = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void rmsnorm_mul_bcast_scalar_reuse_tiles(uint32_t icb, uint32_t itile, uint32_t src_tile_index,
                                                     uint32_t dst_tile_index) {
    for (uint32_t i = 0; i < num_tiles; ++i) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb,
                                               tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::SCALAR>,
                                               num_tiles, itile + i, src_tile_index, dst_tile_index + i, i, clear_dest);
    }
}

// The last slot gathers the sums of batches that fit in the others.
template <uint32_t num_tiles, uint32_t dst_capacity, PoolType reduce_type = PoolType::SUM,
          bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_reduce_scalar_chunked_tile(uint32_t icb0, uint32_t icb1, uint32_t ocb, float scaler = 1.0f) {
    static_assert(reduce_type == PoolType::SUM && dst_capacity >= 2 && dst_capacity <= 8 && num_tiles > dst_capacity);
    constexpr uint32_t kTotal = dst_capacity - 1;
    fill_tile(kTotal, 0.0f);
    for (uint32_t done = 0; done < num_tiles; done += kTotal) {
        const uint32_t count = num_tiles - done < kTotal ? num_tiles - done : kTotal;
        if (done != 0) {
            mul_reduce_scalar_init(icb0, icb1);
        }
        for (uint32_t slot = 0; slot < count; ++slot) {
            tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, done + slot, done + slot, slot,
                                                   tensim::kElementwise<EltwiseBinaryType::ELWMUL>, 0,
                                                   tensim::SumStage::ClearAndMultiply);
        }
        tensim::sum_dest(TENSIM_SELF, icb0, ocb, count, scaler, MATH_FIDELITY);
        add_binary_tile(kTotal, 0, kTotal);
    }
}

template <EltwiseBinaryReuseDestType reuse_dest, MathFidelity math_fidelity>
TENSIM_API void mul_reuse_dest_init_fidelity(uint32_t icb, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb, tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::NONE, reuse_dest, math_fidelity>,
                false);
}

template <EltwiseBinaryReuseDestType reuse_dest, MathFidelity math_fidelity, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_reuse_dest_tiles_fidelity(uint32_t icb, uint32_t itile, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(
        TENSIM_SELF, icb, icb, itile, itile, idst,
        tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::NONE, reuse_dest, math_fidelity>);
}

template <MathFidelity math_fidelity>
TENSIM_API void mul_bcast_scalar_init_fidelity(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0,
                tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::SCALAR, EltwiseBinaryReuseDestType::NONE,
                                     math_fidelity>,
                false);
}

template <MathFidelity math_fidelity, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_tiles_bcast_scalar_fidelity(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1,
                                                uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::SCALAR,
                                                                EltwiseBinaryReuseDestType::NONE, math_fidelity>);
}

}  // namespace ckernel
