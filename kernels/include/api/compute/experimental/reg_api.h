#pragma once

#include "api/compute/reg_api.h"

namespace ckernel {

// With this pair, math clears a section of DEST as it takes it, instead of pack as it gives it back.
template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tile_regs_acquire_math_clear() {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF);
}

TENSIM_API void tile_regs_release_math_clear() { TENSIM_CALL(); }

}  // namespace ckernel
