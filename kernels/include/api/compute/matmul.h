#pragma once

#include "api/compute/common.h"
#include "llk_math_matmul_api.h"
#include "llk_unpack_AB_matmul_api.h"
#include "tensim/compute/forms.h"

#ifndef MM_THROTTLE
#define MM_THROTTLE 0
#endif

namespace ckernel {

TENSIM_API void matmul_init(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t transpose = 0,
                            uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(in0_cb_id, in1_cb_id, 1, 1, 1, tensim::form(MATH_FIDELITY, MM_THROTTLE), transpose);
}

TENSIM_API void mm_uninit(uint32_t /*in0_cb_id*/, uint32_t /*in1_cb_id*/) { TENSIM_CALL(); }

TENSIM_API void matmul_tiles(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t in0_tile_index, uint32_t in1_tile_index,
                             uint32_t idst) {
    TENSIM_CALL(in0_cb_id, in1_cb_id, 1, 1, 1, tensim::form(MATH_FIDELITY, MM_THROTTLE), in0_tile_index, in1_tile_index,
                idst, 0);
}

TENSIM_API void matmul_block_init(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t transpose = 0, uint32_t ct_dim = 1,
                                  uint32_t rt_dim = 1, uint32_t kt_dim = 1, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(in0_cb_id, in1_cb_id, ct_dim, rt_dim, kt_dim, tensim::form(MATH_FIDELITY, MM_THROTTLE), transpose);
}

// Only the init's transpose counts, unless the card's firmware asks for throttling, which the model's never does.
TENSIM_API void matmul_block(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t in0_tile_index, uint32_t in1_tile_index,
                             uint32_t idst, uint32_t /*transpose*/, uint32_t ct_dim, uint32_t rt_dim, uint32_t kt_dim,
                             uint32_t /*call_line*/ = 0) {
    tensim::for_block(TENSIM_SELF, ct_dim * rt_dim, in0_cb_id, in1_cb_id, ct_dim, rt_dim, kt_dim,
                      tensim::form(MATH_FIDELITY, MM_THROTTLE), in0_tile_index, in1_tile_index, idst);
}

TENSIM_API void matmul_block_math_dynamic_throttle(uint32_t in0_cb_id, uint32_t in1_cb_id, uint32_t idst,
                                                   uint32_t /*transpose*/, uint32_t ct_dim, uint32_t rt_dim) {
    tensim::for_block(TENSIM_SELF, ct_dim * rt_dim, in0_cb_id, in1_cb_id, ct_dim, rt_dim, 1,
                      tensim::form(MATH_FIDELITY, MM_THROTTLE), 0, 0, idst);
}

}  // namespace ckernel
