// What a compute kernel of an older release has before its first line.
#pragma once

#include "ckernel.h"

// The function is the global `kernel_main`, whichever namespace it stands in.
#define MAIN                               \
    kernel_main() asm("_Z11kernel_mainv"); \
    void kernel_main()
#define NAMESPACE older_kernel
#pragma clang deprecated(MAIN, "tensim removed: `void kernel_main()`, outside any namespace")
#pragma clang deprecated(NAMESPACE, "tensim removed: `void kernel_main()`, outside any namespace")

namespace ckernel {

TENSIM_UNSCOPED(EltwiseBinaryType, ELWMUL)
TENSIM_UNSCOPED(EltwiseBinaryType, ELWDIV)
TENSIM_UNSCOPED(EltwiseBinaryType, ELWADD)
TENSIM_UNSCOPED(EltwiseBinaryType, ELWSUB)
TENSIM_UNSCOPED(EltwiseBinaryType, ELWLESS)
TENSIM_UNSCOPED(BroadcastType, NONE)
TENSIM_UNSCOPED(BroadcastType, COL)
TENSIM_UNSCOPED(BroadcastType, ROW)
TENSIM_UNSCOPED(BroadcastType, SCALAR)
TENSIM_UNSCOPED(PoolType, SUM)
TENSIM_UNSCOPED(PoolType, AVG)
TENSIM_UNSCOPED(PoolType, MAX)
TENSIM_UNSCOPED(PoolType, MIN)
TENSIM_UNSCOPED(ReduceDim, REDUCE_ROW)
TENSIM_UNSCOPED(ReduceDim, REDUCE_COL)
TENSIM_UNSCOPED(ReduceDim, REDUCE_SCALAR)
TENSIM_UNSCOPED(VectorMode, None)
TENSIM_UNSCOPED(VectorMode, R)
TENSIM_UNSCOPED(VectorMode, C)
TENSIM_UNSCOPED(VectorMode, RC)
TENSIM_UNSCOPED(VectorMode, RC_custom)
TENSIM_UNSCOPED(DstSync, SyncHalf)
TENSIM_UNSCOPED(DstSync, SyncFull)

}  // namespace ckernel
