#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/float32_input.h"
#include "tensim/vector/offered.h"

namespace ckernel {

TENSIM_API void softplus_tile_init() { TENSIM_CALL(); }

TENSIM_API void softplus_tile_init_pack() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void softplus_tile(uint32_t idst, uint32_t beta, uint32_t beta_reciprocal, uint32_t threshold) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, tensim::kFloat32Input, beta, beta_reciprocal, threshold,
                __builtin_constant_p(beta), __builtin_constant_p(beta_reciprocal));
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void softplus_tile_pack(uint32_t idst, uint32_t beta, uint32_t beta_reciprocal, uint32_t threshold) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, tensim::kFloat32Input, beta, beta_reciprocal, threshold,
                __builtin_constant_p(beta), __builtin_constant_p(beta_reciprocal));
}

}  // namespace ckernel
