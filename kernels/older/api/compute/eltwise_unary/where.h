#pragma once

#include_next "api/compute/eltwise_unary/where.h"

namespace ckernel {

// At first the result took the place of the condition.
#define TENSIM_WHERE(old, format)                                                                        \
    TENSIM_REMOVED("`where_tile<DataFormat::" #format ">(condition, a, b, odst)`")                       \
    TENSIM_API void old(uint32_t condition, uint32_t a, uint32_t b, std::optional<uint32_t> odst = {}) { \
        where_tile<DataFormat::format>(condition, a, b, odst.value_or(condition));                       \
    }

TENSIM_WHERE(where_tile, Float16_b)
TENSIM_WHERE(where_fp32_tile, Float32)
TENSIM_WHERE(where_int32_tile, Int32)

#undef TENSIM_WHERE

}  // namespace ckernel
