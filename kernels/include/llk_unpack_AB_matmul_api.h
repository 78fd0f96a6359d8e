#pragma once

#ifdef TRISC_UNPACK
#include "llk_unpack_common_api.h"

TENSIM_API void llk_unpack_AB_matmul_init(uint32_t operandA, uint32_t operandB, uint32_t transpose = 0,
                                          uint32_t ct_dim = 1, uint32_t rt_dim = 1, uint32_t kt_dim = 1) {
    TENSIM_CALL(operandA, operandB, ct_dim, rt_dim, kt_dim, 0, transpose);
}

TENSIM_API void llk_unpack_AB_matmul(uint32_t operandA, uint32_t operandB, uint32_t tile_index_a, uint32_t tile_index_b,
                                     uint32_t ct_dim = 1, uint32_t rt_dim = 1, uint32_t kt_dim = 1) {
    tensim::for_block(TENSIM_SELF, ct_dim * rt_dim, operandA, operandB, ct_dim, rt_dim, kt_dim, 0, tile_index_a,
                      tile_index_b, 0);
}
#endif
