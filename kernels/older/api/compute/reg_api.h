#pragma once

#include_next "api/compute/reg_api.h"

namespace tt {
enum class DstMode : uint8_t { Full, Half };
}  // namespace tt

namespace ckernel {

// The mode was ignored: the kernel's configuration decides.
TENSIM_REMOVED("`tile_regs_acquire()` and `tile_regs_wait()`")
TENSIM_API void acquire_dst(tt::DstMode /*mode*/) { acquire_dst(); }

TENSIM_REMOVED("`tile_regs_commit()` and `tile_regs_release()`")
TENSIM_API void release_dst(tt::DstMode /*mode*/) { release_dst(); }

}  // namespace ckernel
