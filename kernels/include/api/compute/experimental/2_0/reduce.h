#pragma once

#include "api/compute/experimental/2_0/llk_operand.h"
#include "api/compute/reduce.h"

namespace ckernel::experimental {

template <PoolType reduce_type, ReduceDim reduce_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_init(tensim::Operand auto data, tensim::Operand auto out) {
    ckernel::reduce_init<reduce_type, reduce_dim, is_fp32_dest_acc_en>(tensim::as_cb(data), tensim::as_cb(data),
                                                                       tensim::as_cb(out));
}

template <PoolType reduce_type, ReduceDim reduce_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_tile(tensim::Operand auto data, tensim::Operand auto scaler, uint32_t itile,
                            uint32_t itile_scaler, uint32_t idst) {
    ckernel::reduce_tile<reduce_type, reduce_dim, is_fp32_dest_acc_en>(tensim::as_cb(data), tensim::as_cb(scaler),
                                                                       itile, itile_scaler, idst);
}

template <PoolType reduce_type, ReduceDim reduce_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_block(tensim::Operand auto data, tensim::Operand auto scaler, uint32_t start_itile,
                             uint32_t itile_scaler, uint32_t start_idst, uint32_t ntiles) {
    ckernel::reduce_block<reduce_type, reduce_dim, is_fp32_dest_acc_en>(tensim::as_cb(data), tensim::as_cb(scaler),
                                                                        start_itile, itile_scaler, start_idst, ntiles);
}

template <PoolType reduce_type, ReduceDim reduce_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_tile_math(uint32_t idst, uint32_t num_faces = 4) {
    ckernel::reduce_tile_math<reduce_type, reduce_dim, is_fp32_dest_acc_en>(idst, num_faces);
}

template <PoolType reduce_type, ReduceDim reduce_dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_tile_math(uint32_t idst, const TensorShape& tensor_shape) {
    ckernel::reduce_tile_math<reduce_type, reduce_dim, is_fp32_dest_acc_en>(idst, tensor_shape);
}

TENSIM_API void reduce_uninit() { ckernel::reduce_uninit(); }

}  // namespace ckernel::experimental
