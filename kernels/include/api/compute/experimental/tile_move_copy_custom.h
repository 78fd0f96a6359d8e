#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void copy_tile_custom(uint32_t in_cb_id, uint32_t in_tile_index, uint32_t dst_tile_index) {
    TENSIM_CALL(in_cb_id, in_tile_index, dst_tile_index);
}

}  // namespace ckernel
