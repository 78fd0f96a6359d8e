#pragma once

#include "api/compute/common_globals.h"
#include "tensim/vector/offered.h"

namespace ckernel {

enum class RsqrtMode { Default, Fast };

TENSIM_API void rsqrt_tile_init() { TENSIM_CALL(); }

template <RsqrtMode mode = RsqrtMode::Default, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void rsqrt_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, mode);
}

}  // namespace ckernel
