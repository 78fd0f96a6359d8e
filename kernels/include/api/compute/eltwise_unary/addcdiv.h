#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void addcdiv_tile_init() { TENSIM_CALL(); }

template <DataFormat data_format, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void addcdiv_tile(uint32_t idst0, uint32_t idst1, uint32_t idst2, uint32_t odst, uint32_t value) {
    static_assert(data_format == DataFormat::Float32 || data_format == DataFormat::Float16_b,
                  "addcdiv_tile takes Float32 or Float16_b");
    TENSIM_CALL(idst0, idst1, idst2, odst, is_fp32_dest_acc_en, value, __builtin_constant_p(value));
}

}  // namespace ckernel
