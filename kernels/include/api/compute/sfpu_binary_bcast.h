#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void sfpu_bcast_col_init() { TENSIM_CALL(); }
TENSIM_API void sfpu_add_bcast_col_init() { sfpu_bcast_col_init(); }
TENSIM_API void sfpu_sub_bcast_col_init() { sfpu_bcast_col_init(); }
TENSIM_API void sfpu_mul_bcast_col_init() { sfpu_bcast_col_init(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sfpu_add_bcast_col(uint32_t dst_data_idx, uint32_t dst_col_vec_idx) {
    TENSIM_CALL(dst_data_idx, dst_col_vec_idx);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sfpu_sub_bcast_col(uint32_t dst_data_idx, uint32_t dst_col_vec_idx) {
    TENSIM_CALL(dst_data_idx, dst_col_vec_idx);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sfpu_mul_bcast_col(uint32_t dst_data_idx, uint32_t dst_col_vec_idx) {
    TENSIM_CALL(dst_data_idx, dst_col_vec_idx);
}

TENSIM_API void sfpu_bcast_row_init() { TENSIM_CALL(); }
TENSIM_API void sfpu_add_bcast_row_init() { sfpu_bcast_row_init(); }
TENSIM_API void sfpu_sub_bcast_row_init() { sfpu_bcast_row_init(); }
TENSIM_API void sfpu_mul_bcast_row_init() { sfpu_bcast_row_init(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sfpu_add_bcast_row(uint32_t dst_data_idx, uint32_t dst_row_vec_idx) {
    TENSIM_CALL(dst_data_idx, dst_row_vec_idx);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sfpu_sub_bcast_row(uint32_t dst_data_idx, uint32_t dst_row_vec_idx) {
    TENSIM_CALL(dst_data_idx, dst_row_vec_idx);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sfpu_mul_bcast_row(uint32_t dst_data_idx, uint32_t dst_row_vec_idx) {
    TENSIM_CALL(dst_data_idx, dst_row_vec_idx);
}

template <BroadcastType Dim>
TENSIM_API void sfpu_bcast_init() {
    static_assert(Dim == BroadcastType::COL || Dim == BroadcastType::ROW, "the SFPU broadcasts a column or a row");
    Dim == BroadcastType::COL ? sfpu_bcast_col_init() : sfpu_bcast_row_init();
}

template <BroadcastType Dim, EltwiseBinaryType Op, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sfpu_bcast(uint32_t dst_data_idx, uint32_t dst_bcast_idx) {
    constexpr bool kColumn = Dim == BroadcastType::COL;
    static_assert(kColumn || Dim == BroadcastType::ROW, "the SFPU broadcasts a column or a row");
    if constexpr (Op == EltwiseBinaryType::ELWADD) {
        kColumn ? sfpu_add_bcast_col(dst_data_idx, dst_bcast_idx) : sfpu_add_bcast_row(dst_data_idx, dst_bcast_idx);
    } else if constexpr (Op == EltwiseBinaryType::ELWSUB) {
        kColumn ? sfpu_sub_bcast_col(dst_data_idx, dst_bcast_idx) : sfpu_sub_bcast_row(dst_data_idx, dst_bcast_idx);
    } else {
        static_assert(Op == EltwiseBinaryType::ELWMUL, "the SFPU's broadcasts add, subtract or multiply");
        kColumn ? sfpu_mul_bcast_col(dst_data_idx, dst_bcast_idx) : sfpu_mul_bcast_row(dst_data_idx, dst_bcast_idx);
    }
}

TENSIM_API void sfpu_normalize_bcast_col(uint32_t dst_data_idx, uint32_t dst_mean_col_idx,
                                         uint32_t dst_inv_std_col_idx) {
    TENSIM_CALL(dst_data_idx, dst_mean_col_idx, dst_inv_std_col_idx);
}

TENSIM_API void sfpu_normalize_bcast_col_two_tiles(uint32_t dst_data_idx, uint32_t dst_second_data_idx,
                                                   uint32_t dst_mean_col_idx, uint32_t dst_inv_std_col_idx) {
    TENSIM_CALL(dst_data_idx, dst_second_data_idx, dst_mean_col_idx, dst_inv_std_col_idx);
}

TENSIM_API void sfpu_residual_normalize_bcast_col(uint32_t dst_data_idx, uint32_t dst_residual_idx,
                                                  uint32_t dst_mean_col_idx, uint32_t dst_inv_std_col_idx) {
    TENSIM_CALL(dst_data_idx, dst_residual_idx, dst_mean_col_idx, dst_inv_std_col_idx);
}

TENSIM_API void sfpu_normalize_bcast_scalar_init() { TENSIM_CALL(); }

TENSIM_API void sfpu_normalize_bcast_scalar(uint32_t dst_data_idx, uint32_t dst_mean_scalar_idx,
                                            uint32_t dst_inv_std_scalar_idx) {
    TENSIM_CALL(dst_data_idx, dst_mean_scalar_idx, dst_inv_std_scalar_idx);
}

}  // namespace ckernel
