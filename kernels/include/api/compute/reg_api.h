#pragma once

#include "api/compute/common_globals.h"
#include "llk_math_common_api.h"
#include "llk_pack_common_api.h"

namespace ckernel {

TENSIM_API void tile_regs_acquire() { TENSIM_CALL(); }
TENSIM_API void tile_regs_wait() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tile_regs_commit() {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tile_regs_release() {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF);
}

TENSIM_DEPRECATED("`tile_regs_acquire()` and `tile_regs_wait()`")
TENSIM_API void acquire_dst() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_DEPRECATED("`tile_regs_commit()` and `tile_regs_release()`")
TENSIM_API void release_dst() {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF);
}

}  // namespace ckernel
