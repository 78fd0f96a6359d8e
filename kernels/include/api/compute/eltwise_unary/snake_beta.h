#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void snake_beta_tile_init() { TENSIM_CALL(); }

template <DataFormat data_format, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void snake_beta_tile(uint32_t idst_x, uint32_t idst_alpha, uint32_t idst_beta, uint32_t idst_out) {
    static_assert(data_format == DataFormat::Float32 || data_format == DataFormat::Float16_b);
    TENSIM_CALL(idst_x, idst_alpha, idst_beta, idst_out, is_fp32_dest_acc_en);
}

}  // namespace ckernel
