// The `llk_*` calls that the kernels of 0.68 spell differently.
#pragma once

#include "llk_pack_tile_api.h"

namespace ckernel {

TENSIM_UNSCOPED(DataCopyType, A2D)
TENSIM_UNSCOPED(DataCopyType, B2D)

}  // namespace ckernel

#ifdef TRISC_PACK
template <typename Word>
TENSIM_REMOVED("`llk_pack_relu_config(ReluConfig::zero())` and the other forms of `ReluConfig`")
TENSIM_API void llk_pack_relu_config(Word config) {
    llk_pack_relu_config(ReluConfig::from_packed(static_cast<uint32_t>(config)));
}

template <bool untilize = false, bool zero_output = false, bool tilize = false>
TENSIM_REMOVED("`llk_pack_init<PackMode::Default, false, true, true>`")
TENSIM_API void llk_pack_mop_config(uint32_t output, uint32_t num_tiles = 1) {
    constexpr PackMode kMode = untilize ? PackMode::Untilize : tilize ? PackMode::Tilize : PackMode::Default;
    llk_pack_init<kMode, zero_output, true, true>(output, num_tiles);
}
#endif
