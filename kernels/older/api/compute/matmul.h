#pragma once

#include_next "api/compute/matmul.h"

namespace ckernel {

TENSIM_REMOVED("`compute_kernel_hw_startup<SrcOrder::Reverse>` and then `matmul_init`")
TENSIM_API void mm_init(uint32_t in0 = 0, uint32_t in1 = 1, uint32_t out = 16, uint32_t transpose = 0) {
    compute_kernel_hw_startup<SrcOrder::Reverse>(in0, in1, out);
    matmul_init(in0, in1, transpose);
}

TENSIM_REMOVED("`matmul_init`")
TENSIM_API void mm_init_short(uint32_t in0 = 0, uint32_t in1 = 1, uint32_t transpose = 0) {
    matmul_init(in0, in1, transpose);
}

TENSIM_REMOVED("`reconfig_data_format_srca(old, in1)` and then `matmul_init`")
TENSIM_API void mm_init_short_with_dt(uint32_t in0, uint32_t in1, uint32_t old_srca, uint32_t transpose = 0) {
    reconfig_data_format_srca(old_srca, in1);
    matmul_init(in0, in1, transpose);
}

TENSIM_REMOVED("`compute_kernel_hw_startup<SrcOrder::Reverse>` and then `matmul_block_init`")
TENSIM_API void mm_block_init(uint32_t in0 = 0, uint32_t in1 = 1, uint32_t out = 16, uint32_t transpose = 0,
                              uint32_t ct_dim = 1, uint32_t rt_dim = 1, uint32_t kt_dim = 1) {
    compute_kernel_hw_startup<SrcOrder::Reverse>(in0, in1, out);
    matmul_block_init(in0, in1, transpose, ct_dim, rt_dim, kt_dim);
}

TENSIM_RENAMED(mm_block_init_short, matmul_block_init)

template <typename... Rest>
TENSIM_REMOVED("`reconfig_data_format_srca(old, in1)` and then `matmul_block_init`")
TENSIM_API void mm_block_init_short_with_dt(uint32_t in0, uint32_t in1, uint32_t old_in1, Rest... rest) {
    reconfig_data_format_srca(old_in1, in1);
    matmul_block_init(in0, in1, rest...);
}

template <typename... Rest>
TENSIM_REMOVED("`reconfig_data_format<SrcOrder::Reverse>` and then `matmul_block_init`")
TENSIM_API void mm_block_init_short_with_both_dt(uint32_t in0, uint32_t in1, uint32_t old_in0, uint32_t old_in1,
                                                 Rest... rest) {
    reconfig_data_format<SrcOrder::Reverse>(old_in0, in0, old_in1, in1);
    matmul_block_init(in0, in1, rest...);
}

// Only the init's transpose ever counted.
TENSIM_REMOVED("`matmul_tiles` without its last argument")
TENSIM_API void matmul_tiles(uint32_t in0, uint32_t in1, uint32_t tile0, uint32_t tile1, uint32_t idst,
                             uint32_t /*transpose*/) {
    matmul_tiles(in0, in1, tile0, tile1, idst);
}

TENSIM_UNMODELLED(matmul_tiles_math)

}  // namespace ckernel
