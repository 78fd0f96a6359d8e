#pragma once

#include_next "api/compute/experimental/matmul_custom.h"

namespace ckernel {

TENSIM_RENAMED(mm_no_mop_reinit_after_sub, mm_no_mop_reinit_short)

}  // namespace ckernel
