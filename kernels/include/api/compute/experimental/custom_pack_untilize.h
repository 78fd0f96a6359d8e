#pragma once

#include "api/compute/pack_untilize.h"

namespace ckernel {

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool narrow_row = false,
          uint32_t row_num_datums = TILE_C_DIM, bool dense = false>
TENSIM_API void custom_pack_untilize_dest_init(uint32_t ocb, uint32_t face_r_dim = 16, uint32_t num_faces = 4,
                                               uint32_t /*call_line*/ = 0) {
    constexpr uint32_t kColumns =
        tensim::narrow_columns<block_ct_dim, full_ct_dim, narrow_row, row_num_datums, dense>();
    TENSIM_CALL(ocb, block_ct_dim, full_ct_dim, kColumns, dense, face_r_dim, num_faces);
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool narrow_row = false,
          uint32_t row_num_datums = TILE_C_DIM, bool dense = false>
TENSIM_API void custom_pack_untilize_dest(uint32_t ocb, uint32_t face_r_dim, uint32_t num_faces,
                                          uint32_t block_rt_dim = 1, uint32_t block_c_index = 0,
                                          uint32_t tile_dst_rt_offset = 0) {
    TENSIM_EACH(band, block_rt_dim) {
        TENSIM_CALL(ocb, block_ct_dim, full_ct_dim, block_c_index, band, tile_dst_rt_offset + band * block_ct_dim,
                    face_r_dim, num_faces);
    }
}

}  // namespace ckernel
