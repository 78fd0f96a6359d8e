#pragma once

#include "api/compute/common.h"
#include "llk_math_reduce_api.h"
#include "llk_pack_reduce_api.h"
#include "llk_unpack_AB_reduce_api.h"
#include "tensim/compute/forms.h"

namespace ckernel {

template <PoolType reduce_type, ReduceDim reduce_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_init(uint32_t icb, uint32_t icb_scaler, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    static_assert(reduce_type != PoolType::MIN, "the FPU has no minimum");
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, icb_scaler, ocb,
                                           tensim::kReduction<reduce_type, reduce_dim>);
}

TENSIM_API void reduce_uninit(uint32_t /*icb*/ = 0) { TENSIM_CALL(); }

template <PoolType reduce_type, ReduceDim reduce_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_tile(uint32_t icb, uint32_t icb_scaler, uint32_t itile, uint32_t itile_scaler, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, icb_scaler, itile, itile_scaler, idst,
                                           tensim::kReduction<reduce_type, reduce_dim>);
}

template <PoolType reduce_type, ReduceDim reduce_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_block(uint32_t icb, uint32_t icb_scaler, uint32_t start_itile, uint32_t itile_scaler,
                             uint32_t start_idst, uint32_t ntiles) {
    for (uint32_t i = 0; i < ntiles; ++i) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, icb_scaler, start_itile + i, itile_scaler,
                                               start_idst + i, tensim::kReduction<reduce_type, reduce_dim>);
    }
}

template <PoolType reduce_type, ReduceDim reduce_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_tile_math(uint32_t idst, const TensorShape& tensor_shape) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, idst, tensim::form(tensor_shape),
                                           tensim::kReduction<reduce_type, reduce_dim>);
}

template <PoolType reduce_type, ReduceDim reduce_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_tile_math(uint32_t idst, uint32_t num_faces = 4) {
    reduce_tile_math<reduce_type, reduce_dim, is_fp32_dest_acc_en>(
        idst, tensor_shape_from_num_faces(MAX_FACE_R_DIM, num_faces > 2 ? 4 : num_faces));
}

}  // namespace ckernel
