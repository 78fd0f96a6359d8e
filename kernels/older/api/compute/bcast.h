#pragma once

#include_next "api/compute/bcast.h"

namespace ckernel {

TENSIM_REMOVED("`add_bcast_rows_init`")
TENSIM_API void add_bcast_rows_init_short(uint32_t icb0 = 0, uint32_t icb1 = 1) { add_bcast_rows_init(icb0, icb1); }

TENSIM_REMOVED("`add_bcast_cols_init`")
TENSIM_API void add_bcast_cols_init_short(uint32_t icb0 = 0, uint32_t icb1 = 1) { add_bcast_cols_init(icb0, icb1); }

TENSIM_REMOVED("`add_bcast_scalar_init`")
TENSIM_API void add_bcast_scalar_init_short(uint32_t icb0 = 0, uint32_t icb1 = 1) { add_bcast_scalar_init(icb0, icb1); }

TENSIM_REMOVED("`sub_bcast_cols_init`")
TENSIM_API void sub_bcast_cols_init_short(uint32_t icb0 = 0, uint32_t icb1 = 1) { sub_bcast_cols_init(icb0, icb1); }

TENSIM_REMOVED("`sub_bcast_scalar_init`")
TENSIM_API void sub_tiles_bcast_scalar_init_short(uint32_t icb0 = 0, uint32_t icb1 = 1) {
    sub_bcast_scalar_init(icb0, icb1);
}

TENSIM_REMOVED("`mul_bcast_rows_init`")
TENSIM_API void mul_bcast_rows_init_short(uint32_t icb0 = 0, uint32_t icb1 = 1) { mul_bcast_rows_init(icb0, icb1); }

TENSIM_REMOVED("`mul_bcast_cols_init`")
TENSIM_API void mul_bcast_cols_init_short(uint32_t icb0 = 0, uint32_t icb1 = 1) { mul_bcast_cols_init(icb0, icb1); }

TENSIM_REMOVED("`mul_bcast_scalar_init`")
TENSIM_API void mul_tiles_bcast_scalar_init_short(uint32_t icb0 = 0, uint32_t icb1 = 1) {
    mul_bcast_scalar_init(icb0, icb1);
}

template <EltwiseBinaryType tBcastOp, BroadcastType tBcastDim>
TENSIM_REMOVED("`compute_kernel_hw_startup` and then `bcast_init`")
TENSIM_API void init_bcast(uint32_t icb0, uint32_t icb1, uint32_t ocb = 16) {
    compute_kernel_hw_startup(icb0, icb1, ocb);
    bcast_init<tBcastOp, tBcastDim>(icb0, icb1);
}

template <BroadcastType bcast_type>
TENSIM_REMOVED("`compute_kernel_hw_startup(icb, ocb)` and then `unary_bcast_init(icb)`")
TENSIM_API void unary_bcast_init(uint32_t icb, uint32_t ocb) {
    compute_kernel_hw_startup(icb, ocb);
    unary_bcast_init<bcast_type>(icb);
}

template <BroadcastType old_bcast_type, BroadcastType new_bcast_type>
TENSIM_REMOVED("`reconfig_data_format`, `pack_reconfig_data_format` and then `unary_bcast_init`")
TENSIM_API void reconfigure_unary_bcast(uint32_t old_icb, uint32_t new_icb, uint32_t old_ocb, uint32_t new_ocb) {
    reconfig_data_format(old_icb, new_icb, old_icb, new_icb);
    pack_reconfig_data_format(old_ocb, new_ocb);
    unary_bcast_init<new_bcast_type>(new_icb);
}

}  // namespace ckernel
