#pragma once

#include_next "api/compute/pack_untilize.h"
#include "tensim/older_layouts.h"

namespace ckernel {

#ifdef TENSIM_FROM_compute_kernel_api
template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim>
TENSIM_DEPRECATED("`compute_kernel_hw_startup` or a reconfig before it, which it included until 0.59")
TENSIM_API void pack_untilize_init(uint32_t icb, uint32_t ocb) TENSIM_PREFERRED {
    tensim::older::configure(icb, ocb);
    pack_untilize_init<block_ct_dim, full_ct_dim, DST_ACCUM_MODE>(icb, ocb);
}
#endif

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim>
TENSIM_REMOVED("`pack_untilize_init`")
TENSIM_API void pack_untilize_init_short(uint32_t icb, uint32_t ocb) {
    pack_untilize_init<block_ct_dim, full_ct_dim, DST_ACCUM_MODE>(icb, ocb);
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool narrow_row = false,
          uint32_t row_num_datums = TILE_C_DIM, bool dense = false>
TENSIM_REMOVED("`pack_untilize_dest_init(ocb)`, which takes the faces from the CB")
TENSIM_API void pack_untilize_dest_init(uint32_t ocb, uint32_t face_r_dim, uint32_t num_faces = 4) TENSIM_PREFERRED {
    tensim::older::expect_faces(ocb, face_r_dim, num_faces);
    pack_untilize_dest_init<block_ct_dim, full_ct_dim, narrow_row, row_num_datums, dense>(ocb);
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool diagonal = false,
          bool narrow_row = false, uint32_t row_num_datums = TILE_C_DIM>
TENSIM_REMOVED("`pack_untilize_dest_init(ocb)`")
TENSIM_API void pack_untilize_dst_init_short(uint32_t ocb, uint32_t face_r_dim = 16, uint32_t num_faces = 4) {
    static_assert(!diagonal, "Blackhole cannot pack a diagonal");
    pack_untilize_dest_init<block_ct_dim, full_ct_dim, narrow_row, row_num_datums>(ocb, face_r_dim, num_faces);
}

}  // namespace ckernel

namespace tensim::older {

template <auto... kOptions>
TENSIM_API void untilize_dest(uint32_t ocb, uint32_t rows, uint32_t column, uint32_t row_offset) {
    ckernel::pack_untilize_dest<kOptions...>(ocb, rows, column, row_offset);
}

}  // namespace tensim::older

namespace ckernel {

template <auto... kOptions>
TENSIM_REMOVED("`pack_untilize_dest(ocb, block_rt_dim, block_c_index, tile_dst_rt_offset)`")
TENSIM_API void pack_untilize_dest(uint32_t ocb, uint32_t block_rt_dim, uint32_t block_c_index, uint32_t face_r_dim,
                                   uint32_t num_faces = 4, uint32_t tile_dst_rt_offset = 0) TENSIM_PREFERRED {
    tensim::older::expect_faces(ocb, face_r_dim, num_faces);
    tensim::older::untilize_dest<kOptions...>(ocb, block_rt_dim, block_c_index, tile_dst_rt_offset);
}

template <auto... kOptions, typename... Args>
TENSIM_REMOVED("`pack_untilize_dest`")
TENSIM_API void pack_untilize_dst(Args... args) {
    pack_untilize_dest<kOptions...>(args...);
}

}  // namespace ckernel
