// As on the card, these do nothing unless the kernel is built with DEBUG_CB_HASH.
#pragma once

#include "api/compute/cb_api.h"
#include "api/compute/common.h"
#include "api/compute/tile_move_copy.h"

namespace ckernel {

TENSIM_API void hash_cb_trisc(uint32_t /*cb_id*/, uint32_t /*num_tiles*/, uint32_t /*label*/) {
#ifdef DEBUG_CB_HASH
    tensim::unmodelled("`hash_cb_trisc` with DEBUG_CB_HASH");
#endif
}

TENSIM_API void hash_cb_sfpu(uint32_t /*in_cb*/, uint32_t /*num_tiles*/) {
#ifdef DEBUG_CB_HASH
    tensim::unmodelled("`hash_cb_sfpu` with DEBUG_CB_HASH");
#endif
}

}  // namespace ckernel
