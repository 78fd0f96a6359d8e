#pragma once

#include "api/compute/common.h"

static_assert(!DST_ACCUM_MODE && DST_SYNC_MODE == ckernel::DstSync::SyncHalf, "block_max8 needs 16-bit DEST in halves");

namespace ckernel {

TENSIM_API void block_max8_init() { TENSIM_CALL(); }

TENSIM_API void block_max8(uint32_t dst_index, uint32_t valid_scores = TILE_R_DIM * TILE_C_DIM) {
    TENSIM_CALL(dst_index, valid_scores);
}

}  // namespace ckernel
