#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/float32_input.h"

namespace ckernel {

TENSIM_API void elu_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void elu_tile(uint32_t idst, uint32_t param0) {
    TENSIM_CALL(idst, param0, is_fp32_dest_acc_en, tensim::kFloat32Input, __builtin_constant_p(param0));
}

}  // namespace ckernel
