#pragma once

#include "api/compute/common.h"

namespace ckernel {

TENSIM_API void add_init(uint32_t icb0, uint32_t icb1, bool acc_to_dest = false, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, icb1, acc_to_dest);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_tiles(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst);
}

TENSIM_API void sub_init(uint32_t icb0, uint32_t icb1, bool acc_to_dest = false, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, icb1, acc_to_dest);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_tiles(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst);
}

TENSIM_API void mul_init(uint32_t icb0, uint32_t icb1, bool acc_to_dest = true, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, icb1, acc_to_dest);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_tiles(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst);
}

}  // namespace ckernel
