#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void nextafter_binary_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void nextafter_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    static_assert(is_fp32_dest_acc_en, "a step of one float32 needs fp32_dest_acc_en; see nextafter_bf16_binary_tile");
    TENSIM_CALL(idst0, idst1, odst);
}

TENSIM_API void nextafter_bf16_binary_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void nextafter_bf16_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst);
}

}  // namespace ckernel
