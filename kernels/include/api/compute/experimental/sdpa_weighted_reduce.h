#pragma once

#include "api/compute/common.h"

namespace ckernel {

TENSIM_API void weighted_reduce_init_short(uint32_t weights_cb, uint32_t qk_cb, uint32_t /*partial_cb*/) {
    reconfig_full_operand(qk_cb, weights_cb);
    TENSIM_CALL();
}

TENSIM_API void weighted_reduce_addrmod_init() { TENSIM_CALL(); }

TENSIM_API void weighted_reduce(uint32_t weights_cb, uint32_t qk_cb, uint32_t qk_tile_index = 0,
                                uint32_t dst_slot = 0) {
    TENSIM_CALL(weights_cb, qk_cb, qk_tile_index, dst_slot);
}

TENSIM_API void weighted_reduce_pack(uint32_t partial_cb, uint32_t chunk, uint32_t dst_slot = 0) {
    TENSIM_CALL(partial_cb, chunk, dst_slot);
}

TENSIM_API void weighted_reduce_uninit(uint32_t q_in_cb, uint32_t k_in_cb) {
    reconfig_full_operand(k_in_cb, q_in_cb);
    TENSIM_CALL(q_in_cb);
}

}  // namespace ckernel
