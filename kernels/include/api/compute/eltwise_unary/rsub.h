#pragma once

#include "api/compute/common_globals.h"
#include "api/compute/eltwise_unary/binop_with_scalar.h"

namespace ckernel {

TENSIM_API void rsub_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void rsub_tile(uint32_t idst, uint32_t scalar) {
    TENSIM_CALL(idst, scalar, is_fp32_dest_acc_en);
}

TENSIM_API void rsub_unary_int32_tile_init() { TENSIM_CALL(); }
TENSIM_API void rsub_unary_int32_tile(uint32_t idst, uint32_t scalar) { TENSIM_CALL(idst, scalar); }

}  // namespace ckernel
