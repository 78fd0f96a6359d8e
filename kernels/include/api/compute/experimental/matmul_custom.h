#pragma once

#include "api/compute/common.h"
#include "llk_unpack_AB_matmul_api.h"
#include "tensim/compute/forms.h"

#ifndef MM_THROTTLE
#define MM_THROTTLE 0
#endif

namespace ckernel {

TENSIM_API void matmul_set_in1_column_stride(uint32_t in1_cb_id, uint32_t stride_tiles) {
    TENSIM_CALL(in1_cb_id, stride_tiles);
}

TENSIM_API void mm_no_mop_init_short(uint32_t in0_cb_id, uint32_t in1_cb_id, bool transpose = false,
                                     uint32_t ct_dim = 1, uint32_t rt_dim = 1, uint32_t kt_dim = 1) {
    TENSIM_CALL(in0_cb_id, in1_cb_id, ct_dim, rt_dim, kt_dim, tensim::form(MATH_FIDELITY, MM_THROTTLE), transpose);
}

TENSIM_API void mm_no_mop_reinit_short(uint32_t in0_cb_id, uint32_t in1_cb_id, bool transpose = false,
                                       uint32_t ct_dim = 1, uint32_t rt_dim = 1, uint32_t kt_dim = 1) {
    TENSIM_CALL(in0_cb_id, in1_cb_id, ct_dim, rt_dim, kt_dim, tensim::form(MATH_FIDELITY, MM_THROTTLE), transpose);
}

TENSIM_API void matmul_block_no_mop(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t in0_tile_index,
                                    uint32_t in1_tile_index, uint32_t idst, bool /*transpose*/, uint32_t ct_dim,
                                    uint32_t rt_dim, uint32_t kt_dim) {
    tensim::for_block(TENSIM_SELF, ct_dim * rt_dim, in0_cb_id, in1_cb_id, ct_dim, rt_dim, kt_dim,
                      tensim::form(MATH_FIDELITY, MM_THROTTLE), in0_tile_index, in1_tile_index, idst);
}

template <MathFidelity math_fidelity>
TENSIM_API void mm_no_mop_init_short_fidelity(uint32_t in0_cb_id, uint32_t in1_cb_id, bool transpose = false,
                                              uint32_t ct_dim = 1, uint32_t rt_dim = 1, uint32_t kt_dim = 1) {
    TENSIM_CALL(in0_cb_id, in1_cb_id, ct_dim, rt_dim, kt_dim, tensim::form(math_fidelity, MM_THROTTLE), transpose);
}

template <MathFidelity math_fidelity>
TENSIM_API void mm_no_mop_reinit_short_fidelity(uint32_t in0_cb_id, uint32_t in1_cb_id, bool transpose = false,
                                                uint32_t ct_dim = 1, uint32_t rt_dim = 1, uint32_t kt_dim = 1) {
    TENSIM_CALL(in0_cb_id, in1_cb_id, ct_dim, rt_dim, kt_dim, tensim::form(math_fidelity, MM_THROTTLE), transpose);
}

template <MathFidelity math_fidelity>
TENSIM_API void matmul_block_no_mop_fidelity(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t in0_tile_index,
                                             uint32_t in1_tile_index, uint32_t idst, bool /*transpose*/,
                                             uint32_t ct_dim, uint32_t rt_dim, uint32_t kt_dim) {
    tensim::for_block(TENSIM_SELF, ct_dim * rt_dim, in0_cb_id, in1_cb_id, ct_dim, rt_dim, kt_dim,
                      tensim::form(math_fidelity, MM_THROTTLE), in0_tile_index, in1_tile_index, idst);
}

}  // namespace ckernel
