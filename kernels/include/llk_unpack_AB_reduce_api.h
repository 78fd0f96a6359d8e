#pragma once

#ifdef TRISC_UNPACK
#include "llk_unpack_common_api.h"

template <PoolType pool_type, ReduceDim reduce_dim>
TENSIM_API void llk_unpack_AB_reduce_init(uint32_t operandA, uint32_t operandB) {
    TENSIM_CALL(operandA, operandB, 0, tensim::form(pool_type, reduce_dim));
}

template <PoolType pool_type, ReduceDim reduce_dim>
TENSIM_API void llk_unpack_AB_reduce(uint32_t operandA, uint32_t operandB, uint32_t tile_index_a,
                                     uint32_t tile_index_b) {
    TENSIM_CALL(operandA, operandB, tile_index_a, tile_index_b, 0, tensim::form(pool_type, reduce_dim));
}
#endif
