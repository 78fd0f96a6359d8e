#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/float32_input.h"

namespace ckernel {

TENSIM_API void selu_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void selu_tile(uint32_t idst, uint32_t scale, uint32_t alpha) {
    TENSIM_CALL(idst, scale, alpha, is_fp32_dest_acc_en, tensim::kFloat32Input, __builtin_constant_p(scale),
                __builtin_constant_p(alpha));
}

TENSIM_API void selu_tile_init_pack() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void selu_tile_pack(uint32_t idst, uint32_t scale, uint32_t alpha) {
    TENSIM_CALL(idst, scale, alpha, is_fp32_dest_acc_en, tensim::kFloat32Input, __builtin_constant_p(scale),
                __builtin_constant_p(alpha));
}

}  // namespace ckernel
