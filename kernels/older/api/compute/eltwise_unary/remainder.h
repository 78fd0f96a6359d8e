#pragma once

#include_next "api/compute/eltwise_unary/remainder.h"

namespace ckernel {

// The divisor has always come from the init.
TENSIM_REMOVED("`remainder_tile(idst)`")
TENSIM_API void remainder_tile(uint32_t idst, uint32_t /*divisor*/, uint32_t /*reciprocal*/) { remainder_tile(idst); }

}  // namespace ckernel
