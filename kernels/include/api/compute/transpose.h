#pragma once

#include "api/compute/common.h"
#include "llk_math_transpose_dest_api.h"
#include "llk_math_unary_datacopy_api.h"
#include "llk_unpack_A_api.h"

namespace ckernel {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void transpose_init(uint32_t icb, uint32_t /*call_line*/ = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void transpose_tile(uint32_t icb, uint32_t itile, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, itile, idst);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void transpose_block(uint32_t icb, uint32_t start_itile, uint32_t start_idst, uint32_t ntiles) {
    TENSIM_EACH(tile, ntiles) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, start_itile + tile, start_idst + tile);
    }
}

}  // namespace ckernel
