#pragma once

#include_next "api/compute/eltwise_unary/fmod.h"

namespace ckernel {

// The divisor has always come from the init.
TENSIM_REMOVED("`fmod_tile(idst)`")
TENSIM_API void fmod_tile(uint32_t idst, uint32_t /*divisor*/, uint32_t /*reciprocal*/) { fmod_tile(idst); }

}  // namespace ckernel
