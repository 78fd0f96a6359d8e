// What the older forms of tilize and untilize have in common.
#pragma once

#include "api/compute/common.h"

namespace tensim::older {

// These were arguments, and now come from the CB.
TENSIM_API void expect_faces(uint32_t cb, uint32_t face_r_dim, uint32_t num_faces) {
    if (face_r_dim != unpack_tile_face_r_dim[cb] || num_faces != unpack_tile_num_faces[cb]) {
        unmodelled("a `face_r_dim` or `num_faces` other than that of the CB's `tile`");
    }
}

// Until 0.59 the inits of these headers also configured the units, under the names that the short inits have now.
TENSIM_API void configure(uint32_t icb, uint32_t ocb) {
    if (output_cb == abi::kNoCb) {
        ckernel::compute_kernel_hw_startup(icb, ocb);
    } else {
        ckernel::reconfig_data_format_srca(icb);
        ckernel::pack_reconfig_data_format(ocb);
    }
}

}  // namespace tensim::older
