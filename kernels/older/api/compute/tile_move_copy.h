#pragma once

#include_next "api/compute/tile_move_copy.h"

namespace ckernel {

TENSIM_RENAMED(copy_block_matmul_partials, copy_block)

TENSIM_REMOVED("`copy_init(cb)`")
TENSIM_API void copy_tile_init() { copy_init(0); }

TENSIM_REMOVED("`copy_init(cb)`")
TENSIM_API void copy_tile_to_dst_init_short() { copy_init(0); }

}  // namespace ckernel
