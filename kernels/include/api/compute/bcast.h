#pragma once

#include "api/compute/common.h"
#include "llk_math_binary_api.h"
#include "llk_math_matmul_api.h"
#include "llk_math_unary_datacopy_api.h"
#include "llk_unpack_AB_api.h"
#include "llk_unpack_A_api.h"
#include "tensim/compute/forms.h"
#include "tensim/compute/unary_bcast.h"

namespace ckernel {

template <EltwiseBinaryType tBcastOp, BroadcastType tBcastDim>
TENSIM_API void bcast_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<tBcastOp, tBcastDim>, false);
}

template <EltwiseBinaryType tBcastOp, BroadcastType tBcastDim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void any_tiles_bcast(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst,
                                uint32_t bcast_row_idx = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<tBcastOp, tBcastDim>, bcast_row_idx);
}

template <BroadcastType tBcastDim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_tiles_bcast(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst,
                                uint32_t bcast_row_idx = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWADD, tBcastDim>, bcast_row_idx);
}

TENSIM_API void add_bcast_rows_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWADD, BroadcastType::ROW>, false);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_tiles_bcast_rows(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst,
                                     uint32_t bcast_row_idx = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWADD, BroadcastType::ROW>,
                                           bcast_row_idx);
}

TENSIM_API void add_bcast_cols_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWADD, BroadcastType::COL>, false);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_tiles_bcast_cols(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWADD, BroadcastType::COL>);
}

TENSIM_API void add_bcast_scalar_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWADD, BroadcastType::SCALAR>, false);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_tiles_bcast_scalar(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWADD, BroadcastType::SCALAR>);
}

template <BroadcastType tBcastDim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_tiles_bcast(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst,
                                uint32_t bcast_row_idx = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWSUB, tBcastDim>, bcast_row_idx);
}

TENSIM_API void sub_bcast_rows_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWSUB, BroadcastType::ROW>, false);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_tiles_bcast_rows(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst,
                                     uint32_t bcast_row_idx = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWSUB, BroadcastType::ROW>,
                                           bcast_row_idx);
}

TENSIM_API void sub_bcast_cols_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWSUB, BroadcastType::COL>, false);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_tiles_bcast_cols(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWSUB, BroadcastType::COL>);
}

TENSIM_API void sub_bcast_scalar_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWSUB, BroadcastType::SCALAR>, false);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_tiles_bcast_scalar(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWSUB, BroadcastType::SCALAR>);
}

template <BroadcastType tBcastDim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_tiles_bcast(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst,
                                uint32_t bcast_row_idx = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWMUL, tBcastDim>, bcast_row_idx);
}

TENSIM_API void mul_bcast_rows_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::ROW>, false);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_tiles_bcast_rows(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst,
                                     uint32_t bcast_row_idx = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::ROW>,
                                           bcast_row_idx);
}

TENSIM_API void mul_bcast_cols_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::COL>, false);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_tiles_bcast_cols(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::COL>);
}

TENSIM_API void mul_bcast_scalar_init(uint32_t icb0, uint32_t /*icb1*/, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::SCALAR>, false);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_tiles_bcast_scalar(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::SCALAR>);
}

}  // namespace ckernel
