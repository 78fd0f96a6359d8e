#pragma once

#ifdef TRISC_UNPACK
#include "llk_unpack_common_api.h"

template <BroadcastType BType = BroadcastType::NONE>
TENSIM_API void llk_unpack_AB_init(uint32_t operandA, uint32_t /*operandB*/, Transpose transpose = Transpose::None) {
    tensim::refuse_if(transpose != Transpose::None, "`llk_unpack_AB_init` with a transpose");
    TENSIM_CALL(operandA, tensim::form(0, BType));
}

template <BroadcastType BType = BroadcastType::NONE>
TENSIM_API void llk_unpack_AB(uint32_t operandA, uint32_t operandB, uint32_t tile_index_a, uint32_t tile_index_b,
                              uint32_t bcast_row_idx = 0) {
    TENSIM_CALL(operandA, operandB, tile_index_a, tile_index_b, 0, tensim::form(0, BType), bcast_row_idx);
}
#endif
