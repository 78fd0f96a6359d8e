#pragma once

#include "tensor_shape.h"

TENSIM_API uint32_t get_operand_id(uint32_t cb) { return cb; }
TENSIM_API uint32_t get_operand_src_format(uint32_t cb) { return unpack_src_format[cb]; }
TENSIM_API uint32_t get_operand_dst_format(uint32_t cb) { return unpack_dst_format[cb]; }
TENSIM_API uint32_t get_operand_num_faces(uint32_t cb) { return unpack_tile_num_faces[cb]; }
TENSIM_API uint32_t get_operand_face_r_dim(uint32_t cb) { return unpack_tile_face_r_dim[cb]; }
TENSIM_API uint32_t get_operand_partial_face(uint32_t cb) { return unpack_partial_face[cb]; }
TENSIM_API uint32_t get_operand_narrow_tile(uint32_t cb) { return unpack_narrow_tile[cb]; }
TENSIM_API uint32_t get_operand_tile_r_dim(uint32_t cb) { return unpack_tile_r_dim[cb]; }
TENSIM_API uint32_t get_operand_tile_c_dim(uint32_t cb) { return unpack_tile_c_dim[cb]; }

TENSIM_API constexpr ckernel::TensorShape get_operand_tensor_shape(uint32_t cb) {
    return {unpack_tile_face_r_dim[cb], 16, unpack_num_faces_r_dim[cb], unpack_num_faces_c_dim[cb]};
}

template <uint32_t cb>
TENSIM_API constexpr ckernel::TensorShape get_operand_tensor_shape() {
    return get_operand_tensor_shape(cb);
}
