#pragma once

#include_next "api/compute/reconfig_data_format.h"

namespace ckernel {

// 0.81.1 switches to and from integers without being told.
#define TENSIM_RECONFIG_WITH_FLAGS(side)                                                                    \
    template <bool to_from_int8, bool is_tile_dim_reconfig_en = false, typename... Cbs>                     \
    TENSIM_REMOVED("`reconfig_data_format" #side "` without flags, or `reconfig_full_operand" #side "`")    \
    TENSIM_API void reconfig_data_format##side(Cbs... cbs) {                                                \
        is_tile_dim_reconfig_en ? reconfig_full_operand##side(cbs...) : reconfig_data_format##side(cbs...); \
    }

TENSIM_RECONFIG_WITH_FLAGS()
TENSIM_RECONFIG_WITH_FLAGS(_srca)
TENSIM_RECONFIG_WITH_FLAGS(_srcb)

#undef TENSIM_RECONFIG_WITH_FLAGS

}  // namespace ckernel
