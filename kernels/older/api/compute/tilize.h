#pragma once

#include_next "api/compute/tilize.h"
#include "tensim/older_layouts.h"

namespace ckernel {

#ifdef TENSIM_FROM_compute_kernel_api
TENSIM_DEPRECATED("`compute_kernel_hw_startup` or a reconfig before it, which it included until 0.59")
TENSIM_API void tilize_init(uint32_t icb, uint32_t block, uint32_t ocb = 16) {
    tensim::older::configure(icb, ocb);
    tilize_init<>(icb, block, ocb);
}
#endif

TENSIM_REMOVED("`tilize_init`")
TENSIM_API void tilize_init_short(uint32_t icb, uint32_t block, uint32_t ocb = 16) { tilize_init<>(icb, block, ocb); }

TENSIM_REMOVED("`tilize_uninit(icb, ocb)`")
TENSIM_API void tilize_uninit(uint32_t icb) { tilize_uninit(icb, tensim::older::output_cb); }

TENSIM_REMOVED("`tilize_uninit` and then `reconfig_data_format_srca`")
TENSIM_API void tilize_uninit_with_dt(uint32_t old_icb, uint32_t new_icb, uint32_t ocb = 16) {
    tilize_uninit(old_icb, ocb);
    reconfig_data_format_srca(old_icb, new_icb);
}

#if defined(REDUCE_OP) && defined(REDUCE_DIM)
template <bool neginf_srcA = true, bool zero_srcA_reduce = false>
TENSIM_REMOVED("`compute_kernel_hw_startup` and then `tilizeA_B_reduce_init(icb0, icb1, block)`")
TENSIM_API void tilizeA_B_reduce_init(uint32_t icb0, uint32_t icb1, uint32_t block, uint32_t ocb,
                                      uint32_t num_faces = 4, uint32_t face_r_dim = 16) TENSIM_PREFERRED {
    tensim::older::expect_faces(icb0, face_r_dim, num_faces);
    compute_kernel_hw_startup(icb0, icb1, ocb);
    tilizeA_B_reduce_init<neginf_srcA, zero_srcA_reduce>(icb0, icb1, block);
}
#endif

template <bool neginf_srcA = true, uint32_t reload_srcB = true, bool zero_srcA = false, bool zero_srcA_reduce = false>
TENSIM_REMOVED("`unpack_tilizeA_B_block` without the faces, which come from the CB")
TENSIM_API void unpack_tilizeA_B_block(uint32_t icb0, uint32_t icb1, uint32_t block, uint32_t tile_idx_b,
                                       uint32_t num_faces, uint32_t face_r_dim = 16) {
    tensim::older::expect_faces(icb0, face_r_dim, num_faces);
    unpack_tilizeA_B_block<neginf_srcA, reload_srcB, zero_srcA, zero_srcA_reduce>(icb0, icb1, block, tile_idx_b);
}

// On Blackhole the fast calls were the ordinary ones, with none of the limits of today's.
TENSIM_API void fast_tilize_init(uint32_t icb, uint32_t full_dim, uint32_t ocb) { tilize_init<>(icb, full_dim, ocb); }

TENSIM_API void fast_tilize_init_with_dt(uint32_t icb, uint32_t full_dim, uint32_t ocb) {
    reconfig_data_format(icb, icb);
    tilize_init<>(icb, full_dim, ocb);
}

TENSIM_API void fast_tilize_block(uint32_t icb, uint32_t block, uint32_t ocb, uint32_t input_tile_index = 0,
                                  uint32_t output_tile_index = 0) {
    tilize_block(icb, block, ocb, input_tile_index, output_tile_index);
}

TENSIM_API void fast_tilize_uninit(uint32_t icb, uint32_t ocb, uint32_t /*full_dim*/) { tilize_uninit(icb, ocb); }

TENSIM_REMOVED("`fast_tilize_uninit(icb, ocb, full_dim)`")
TENSIM_API void fast_tilize_uninit(uint32_t icb, uint32_t ocb) { tilize_uninit(icb, ocb); }

TENSIM_UNMODELLED(tilize_init_unpack)
TENSIM_UNMODELLED(unpack_tilize_block)
TENSIM_UNMODELLED(tilizeA_B_dot_product_init)
TENSIM_UNMODELLED(unpack_tilizeA_B_dot_product_block)

}  // namespace ckernel
