#pragma once

#include "api/compute/common.h"
#include "llk_math_unary_datacopy_api.h"

namespace ckernel {

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_DEPRECATED_IN_OLDER("`pack_untilize_init`")
TENSIM_API void untilize_init(uint32_t icb, uint32_t /*call_line*/ = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb);
}

template <uint32_t block_ct_dim = 1, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_DEPRECATED_IN_OLDER("`pack_untilize_block`")
TENSIM_API void untilize_block(uint32_t icb, uint32_t full_ct_dim, uint32_t ocb) {
    if (full_ct_dim % block_ct_dim != 0) {
        tensim::unmodelled("`untilize_block` with a block_ct_dim that does not divide full_ct_dim");
    }
    TENSIM_EACH(tile, full_ct_dim) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, tile, ocb, full_ct_dim, tile, tile % block_ct_dim);
    }
}

TENSIM_DEPRECATED_IN_OLDER("`pack_untilize_uninit`")
TENSIM_API void untilize_uninit(uint32_t icb) { TENSIM_CALL(icb); }

}  // namespace ckernel
