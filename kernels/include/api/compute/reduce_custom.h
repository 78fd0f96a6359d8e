#pragma once

#include "api/compute/common.h"
#include "llk_math_reduce_api.h"
#include "llk_pack_reduce_api.h"
#include "tensim/compute/forms.h"

namespace tensim {

// The init decides how many tiles make a row, and whether they are unpacked in two halves.
// The stub must know, since it makes a call for each.
inline uint32_t tiles_in_row = 1;
inline bool row_in_halves = false;

// The pack thread signals that it has written a row with the first of these, and its first half with the second.
constexpr uint32_t kRowWritten = ckernel::p_stall::SEMAPHORE_0;
constexpr uint32_t kHalfWritten = ckernel::p_stall::SEMAPHORE_6;

template <bool kFp32Dest>
TENSIM_API void init_max_of_rows(Call id, ckernel::TensorShape shape, uint32_t ocb, uint32_t tiles,
                                 bool respect_trigger) {
    tiles_in_row = tiles;
    row_in_halves = respect_trigger;
    dest_call<kFp32Dest>(id, form(shape), ocb, tiles);
}

// `before_row` is the semaphore that the first half waits for, or 0.
template <bool kFp32Dest>
TENSIM_API void max_of_rows(Call id, ckernel::TensorShape shape, uint32_t icb, uint32_t icb_scaler, uint32_t first,
                            uint32_t idst, bool respect_trigger, uint32_t before_row = 0) {
    refuse_if(respect_trigger != row_in_halves || (respect_trigger && tiles_in_row % 2 != 0),
              "a block row maximum with another `respect_trigger` than its init's, or with it on an odd row");
    for (uint32_t i = 0; i < tiles_in_row; ++i) {
        const uint32_t awaited = i == 0 ? before_row : i == tiles_in_row / 2 ? kRowWritten : 0;
        dest_call<kFp32Dest>(id, icb, icb_scaler, first, idst, form(shape), tiles_in_row, i,
                             respect_trigger ? awaited : 0);
    }
}

}  // namespace tensim

namespace ckernel {

template <uint32_t block_ct_dim, bool respect_trigger = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_block_max_row_init(const TensorShape& tensor_shape, uint32_t ocb) {
    tensim::init_max_of_rows<is_fp32_dest_acc_en>(TENSIM_SELF, tensor_shape, ocb, block_ct_dim, respect_trigger);
}

template <uint32_t block_ct_dim, bool respect_trigger = false, uint32_t num_faces = 4>
TENSIM_API void reduce_block_max_row_init(uint32_t ocb) {
    reduce_block_max_row_init<block_ct_dim, respect_trigger>(tensor_shape_from_num_faces(MAX_FACE_R_DIM, num_faces),
                                                             ocb);
}

template <uint32_t block_ct_dim, bool respect_trigger = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_block_max_row_reinit_short(const TensorShape& tensor_shape, uint32_t ocb) {
    tensim::init_max_of_rows<is_fp32_dest_acc_en>(TENSIM_SELF, tensor_shape, ocb, block_ct_dim, respect_trigger);
}

template <uint32_t block_ct_dim, bool respect_trigger = false, uint32_t num_faces = 4>
TENSIM_API void reduce_block_max_row_reinit_short(uint32_t ocb) {
    reduce_block_max_row_reinit_short<block_ct_dim, respect_trigger>(
        tensor_shape_from_num_faces(MAX_FACE_R_DIM, num_faces), ocb);
}

template <uint32_t block_ct_dim, bool respect_trigger = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_block_max_row_reinit_minimal(const TensorShape& tensor_shape, uint32_t ocb) {
    tensim::init_max_of_rows<is_fp32_dest_acc_en>(TENSIM_SELF, tensor_shape, ocb, block_ct_dim, respect_trigger);
}

template <uint32_t block_ct_dim, bool respect_trigger = false, uint32_t num_faces = 4>
TENSIM_API void reduce_block_max_row_reinit_minimal(uint32_t ocb) {
    reduce_block_max_row_reinit_minimal<block_ct_dim, respect_trigger>(
        tensor_shape_from_num_faces(MAX_FACE_R_DIM, num_faces), ocb);
}

template <uint32_t block_ct_dim, bool respect_trigger = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_block_max_row(const TensorShape& tensor_shape, uint32_t icb, uint32_t icb_scaler,
                                     uint32_t row_start_index, uint32_t idst) {
    tensim::max_of_rows<is_fp32_dest_acc_en>(TENSIM_SELF, tensor_shape, icb, icb_scaler, row_start_index, idst,
                                             respect_trigger);
}

template <uint32_t block_ct_dim, bool respect_trigger = false, uint32_t num_faces = 4>
TENSIM_API void reduce_block_max_row(uint32_t icb, uint32_t icb_scaler, uint32_t row_start_index, uint32_t idst) {
    reduce_block_max_row<block_ct_dim, respect_trigger>(tensor_shape_from_num_faces(MAX_FACE_R_DIM, num_faces), icb,
                                                        icb_scaler, row_start_index, idst);
}

template <bool respect_trigger = false>
TENSIM_API void reduce_block_max_row_uninit(uint32_t /*icb*/) {
    TENSIM_CALL(respect_trigger ? tensim::kRowWritten : 0, 0);
}

TENSIM_API void reduce_block_max_row_init_runtime(const TensorShape& tensor_shape, uint32_t ocb, uint32_t block_ct_dim,
                                                  uint32_t /*icb*/, uint32_t /*icb_scaler*/,
                                                  bool respect_trigger = false) {
    tensim::init_max_of_rows<DST_ACCUM_MODE>(TENSIM_SELF, tensor_shape, ocb, block_ct_dim, respect_trigger);
}

TENSIM_API void reduce_block_max_row_init_runtime(uint32_t ocb, uint32_t block_ct_dim, uint32_t icb,
                                                  uint32_t icb_scaler, bool respect_trigger = false,
                                                  uint32_t num_faces = 4) {
    reduce_block_max_row_init_runtime(tensor_shape_from_num_faces(MAX_FACE_R_DIM, num_faces), ocb, block_ct_dim, icb,
                                      icb_scaler, respect_trigger);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_block_max_row_reinit_short_runtime(const TensorShape& tensor_shape, uint32_t ocb,
                                                          uint32_t block_ct_dim, bool respect_trigger = false) {
    tensim::init_max_of_rows<is_fp32_dest_acc_en>(TENSIM_SELF, tensor_shape, ocb, block_ct_dim, respect_trigger);
}

TENSIM_API void reduce_block_max_row_reinit_short_runtime(uint32_t ocb, uint32_t block_ct_dim,
                                                          bool respect_trigger = false, uint32_t num_faces = 4) {
    reduce_block_max_row_reinit_short_runtime(tensor_shape_from_num_faces(MAX_FACE_R_DIM, num_faces), ocb, block_ct_dim,
                                              respect_trigger);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_block_max_row_reinit_minimal_runtime(const TensorShape& tensor_shape, uint32_t ocb,
                                                            uint32_t block_ct_dim, bool respect_trigger = false) {
    tensim::init_max_of_rows<is_fp32_dest_acc_en>(TENSIM_SELF, tensor_shape, ocb, block_ct_dim, respect_trigger);
}

TENSIM_API void reduce_block_max_row_reinit_minimal_runtime(uint32_t ocb, uint32_t block_ct_dim,
                                                            bool respect_trigger = false, uint32_t num_faces = 4) {
    reduce_block_max_row_reinit_minimal_runtime(tensor_shape_from_num_faces(MAX_FACE_R_DIM, num_faces), ocb,
                                                block_ct_dim, respect_trigger);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void reduce_block_max_row_runtime(const TensorShape& tensor_shape, uint32_t icb, uint32_t icb_scaler,
                                             uint32_t row_start_index, uint32_t idst, bool respect_trigger = false,
                                             bool overlap_first_half = false) {
    tensim::max_of_rows<is_fp32_dest_acc_en>(TENSIM_SELF, tensor_shape, icb, icb_scaler, row_start_index, idst,
                                             respect_trigger,
                                             overlap_first_half ? tensim::kHalfWritten : tensim::kRowWritten);
}

TENSIM_API void reduce_block_max_row_runtime(uint32_t icb, uint32_t icb_scaler, uint32_t row_start_index, uint32_t idst,
                                             bool respect_trigger = false, bool overlap_first_half = false,
                                             uint32_t num_faces = 4) {
    reduce_block_max_row_runtime(tensor_shape_from_num_faces(MAX_FACE_R_DIM, num_faces), icb, icb_scaler,
                                 row_start_index, idst, respect_trigger, overlap_first_half);
}

TENSIM_API void reduce_block_max_row_uninit_runtime(uint32_t /*icb*/, bool respect_trigger = false,
                                                    bool overlap_first_half = false) {
    TENSIM_CALL(respect_trigger ? tensim::kRowWritten : 0,
                respect_trigger && overlap_first_half ? tensim::kHalfWritten : 0);
}

}  // namespace ckernel
