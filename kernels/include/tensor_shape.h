// The shape of a tile, in faces.
#pragma once

#include "ckernel.h"

namespace ckernel {

constexpr uint8_t MAX_FACE_R_DIM = 16;
constexpr uint8_t MAX_FACE_C_DIM = 16;
constexpr uint8_t MAX_TILE_R_DIM = 32;
constexpr uint8_t MAX_TILE_C_DIM = 32;
constexpr uint8_t MAX_NUM_FACES_R_DIM = 2;
constexpr uint8_t MAX_NUM_FACES_C_DIM = 2;
constexpr uint8_t MAX_NUM_FACES = 4;

struct TensorShape {
    uint8_t face_r_dim;
    uint8_t face_c_dim;
    uint8_t num_faces_r_dim;
    uint8_t num_faces_c_dim;

    constexpr uint16_t total_row_dim() const { return face_r_dim * num_faces_r_dim; }
    constexpr uint16_t total_col_dim() const { return face_c_dim * num_faces_c_dim; }
    constexpr uint16_t total_tensor_size() const { return total_row_dim() * total_col_dim(); }
    constexpr uint8_t total_num_faces() const { return num_faces_r_dim * num_faces_c_dim; }
};

constexpr TensorShape DEFAULT_TENSOR_SHAPE{16, 16, 2, 2};

constexpr TensorShape make_tensor_shape(uint8_t rows, uint8_t columns, uint8_t faces_down, uint8_t faces_across) {
    return {rows, columns, faces_down, faces_across};
}

constexpr TensorShape tensor_shape_from_num_faces(uint32_t face_r_dim = 16, uint32_t num_faces = 4) {
    return num_faces == 4 ? make_tensor_shape(face_r_dim, 16, 2, 2) : make_tensor_shape(face_r_dim, 16, 1, num_faces);
}

}  // namespace ckernel
