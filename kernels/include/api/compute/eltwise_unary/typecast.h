#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

template <uint32_t IN_DTYPE, uint32_t OUT_DTYPE>
TENSIM_API void typecast_tile_init() {
    TENSIM_CALL(IN_DTYPE, OUT_DTYPE);
}

template <uint32_t IN_DTYPE, uint32_t OUT_DTYPE, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void typecast_tile(uint32_t idst) {
    constexpr auto kInt8 = static_cast<uint32_t>(DataFormat::Int8);
    static_assert(is_fp32_dest_acc_en || (IN_DTYPE != kInt8 && OUT_DTYPE != kInt8),
                  "a cast to or from Int8 needs fp32_dest_acc_en");
    TENSIM_CALL(idst, IN_DTYPE, OUT_DTYPE, is_fp32_dest_acc_en);
}

}  // namespace ckernel
