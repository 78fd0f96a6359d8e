#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void tile_regs_acquire() { tensim::call(tensim::Call::TileRegsAcquire); }
TENSIM_API void tile_regs_wait() { tensim::call(tensim::Call::TileRegsWait); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tile_regs_commit() {
    tensim::dest_call<is_fp32_dest_acc_en>(tensim::Call::TileRegsCommit);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tile_regs_release() {
    tensim::dest_call<is_fp32_dest_acc_en>(tensim::Call::TileRegsRelease);
}

}  // namespace ckernel
