// What the stubs of the matmuls of a few rows share.
#pragma once

#include "api/compute/common.h"
#include "tensim/compute/forms.h"

namespace tensim {

// A full init starts the three units first.
template <bool kFp32Dest>
TENSIM_API void start_few_rows(uint32_t in0, uint32_t in1, uint32_t out) {
    dest_call<kFp32Dest>("compute_kernel_hw_startup"_call, in1, in0, out);
}

}  // namespace tensim
