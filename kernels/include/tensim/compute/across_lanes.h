// The part of compute_kernel_api.h that combines the elements of a tile with each other.
#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void tiled_prod_tile_init() { TENSIM_CALL(); }
TENSIM_API void tiled_prod_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void alt_complex_rotate90_tile_init() { TENSIM_CALL(); }
TENSIM_API void alt_complex_rotate90_tile(uint32_t idst) { TENSIM_CALL(idst); }

constexpr bool sfpu_reduce_format_supported(DataFormat format) {
    return format == DataFormat::Float16_b || format == DataFormat::Float32 || format == DataFormat::UInt16 ||
           format == DataFormat::UInt32 || format == DataFormat::Int32;
}

template <PoolType pool_type, DataFormat format, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sfpu_reduce_init() {
    static_assert(sfpu_reduce_format_supported(format), "sfpu_reduce does not take this format");
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, pool_type, format);
}

template <PoolType pool_type, DataFormat format, ReduceDim reduce_dim = ReduceDim::REDUCE_COL,
          bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sfpu_reduce(uint32_t idst, uint32_t ct_dim = 1, uint32_t rt_dim = 1) {
    constexpr bool kRows = reduce_dim == ReduceDim::REDUCE_ROW;
    static_assert(sfpu_reduce_format_supported(format), "sfpu_reduce does not take this format");
    static_assert(kRows ? pool_type != PoolType::AVG : reduce_dim == ReduceDim::REDUCE_COL,
                  "sfpu_reduce reduces columns, or with SUM, MAX or MIN rows");
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, pool_type, format, kRows, idst, ct_dim, rt_dim);
}

template <DataLayout layout = DataLayout::TILE>
TENSIM_API void max_reduce_with_indices_init() {
    TENSIM_CALL(layout);
}

template <int num_rows = 9, DataLayout layout = DataLayout::TILE, bool accumulate = false, int ITERATIONS = 8,
          bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void max_reduce_with_indices(uint32_t idst, uint32_t idst_idx, uint32_t chunk = 0) {
    static_assert(num_rows <= 32, "a tile has 32 rows");
    static_assert(layout == DataLayout::ROW_MAJOR || (num_rows <= 9 && !accumulate),
                  "only ROW_MAJOR accumulates, or takes more than 9 rows");
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, idst, idst_idx, chunk != 0, layout, num_rows, accumulate);
}

TENSIM_API void sfpu_add_top_row_init() { TENSIM_CALL(); }

template <DataFormat format>
TENSIM_API void sfpu_add_top_row(uint32_t dst_tile_0, uint32_t dst_tile_1, uint32_t dst_tile_out) {
    static_assert(format == DataFormat::Float32 || format == DataFormat::Int32 || format == DataFormat::UInt32,
                  "sfpu_add_top_row takes formats of 32 bits");
    TENSIM_CALL(dst_tile_0, dst_tile_1, dst_tile_out, format == DataFormat::Float32);
}

}  // namespace ckernel
