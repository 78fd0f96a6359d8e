#pragma once

#include_next "api/compute/eltwise_binary.h"

namespace ckernel {

// Of the init that follows the start-up, it does only the unpacker's share, which is the same for all three operations.
TENSIM_REMOVED("`compute_kernel_hw_startup`")
TENSIM_API void binary_op_init_common(uint32_t icb0, uint32_t icb1, uint32_t ocb = 16) {
    compute_kernel_hw_startup(icb0, icb1, ocb);
    if (tensim::runs_on(tensim::Processor::Unpack)) {
        add_init(icb0, icb1);
    }
}

TENSIM_REMOVED("`add_init`")
TENSIM_API void add_tiles_init(uint32_t icb0 = 0, uint32_t icb1 = 1, bool acc_to_dest = false) {
    add_init(icb0, icb1, acc_to_dest);
}

TENSIM_REMOVED("`sub_init`")
TENSIM_API void sub_tiles_init(uint32_t icb0 = 0, uint32_t icb1 = 1, bool acc_to_dest = false) {
    sub_init(icb0, icb1, acc_to_dest);
}

TENSIM_REMOVED("`mul_init`")
TENSIM_API void mul_tiles_init(uint32_t icb0 = 0, uint32_t icb1 = 1) { mul_init(icb0, icb1); }

template <EltwiseBinaryType type = EltwiseBinaryType::ELWADD,
          EltwiseBinaryReuseDestType reuse = EltwiseBinaryReuseDestType::NONE>
TENSIM_REMOVED("`add_reuse_dest_init`, `sub_reuse_dest_init` or `mul_reuse_dest_init`")
TENSIM_API void binary_dest_reuse_tiles_init(uint32_t icb) {
    detail::binary_reuse_dest_init<type, reuse>(icb, 0);
}

template <EltwiseBinaryType type = EltwiseBinaryType::ELWADD,
          EltwiseBinaryReuseDestType reuse = EltwiseBinaryReuseDestType::NONE>
TENSIM_REMOVED("`add_reuse_dest_tiles`, `sub_reuse_dest_tiles` or `mul_reuse_dest_tiles`")
TENSIM_API void binary_dest_reuse_tiles(uint32_t icb, uint32_t itile, uint32_t idst) {
    if constexpr (reuse == EltwiseBinaryReuseDestType::NONE) {
        tensim::unmodelled("`binary_dest_reuse_tiles` with no operand from DEST");
    }
    detail::binary_reuse_dest_tiles<type, reuse>(icb, itile, idst);
}

}  // namespace ckernel
