#pragma once

#include "tensim/call.h"

TENSIM_API uint32_t get_output_id(uint32_t cb) { return cb; }
TENSIM_API uint32_t get_output_src_format(uint32_t cb) { return pack_src_format[cb]; }
TENSIM_API uint32_t get_output_dst_format(uint32_t cb) { return pack_dst_format[cb]; }
TENSIM_API uint32_t get_output_num_faces(uint32_t cb) { return pack_tile_num_faces[cb]; }
TENSIM_API uint32_t get_output_face_r_dim(uint32_t cb) { return pack_tile_face_r_dim[cb]; }
TENSIM_API uint32_t get_output_partial_face(uint32_t cb) { return pack_partial_face[cb]; }
TENSIM_API uint32_t get_output_narrow_tile(uint32_t cb) { return pack_narrow_tile[cb]; }
TENSIM_API uint32_t get_output_tile_r_dim(uint32_t cb) { return pack_tile_r_dim[cb]; }
TENSIM_API uint32_t get_output_tile_c_dim(uint32_t cb) { return pack_tile_c_dim[cb]; }
