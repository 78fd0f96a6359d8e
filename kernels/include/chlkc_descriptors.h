// The tables of CB formats are in the generated header of the kernel's settings. The packer sees the same tiles.
#pragma once

static constexpr auto& pack_dst_format = unpack_src_format;
static constexpr auto& pack_tile_size = unpack_tile_size;
static constexpr auto& pack_tile_r_dim = unpack_tile_r_dim;
static constexpr auto& pack_tile_c_dim = unpack_tile_c_dim;
static constexpr auto& pack_tile_num_faces = unpack_tile_num_faces;
static constexpr auto& pack_tile_face_r_dim = unpack_tile_face_r_dim;
static constexpr auto& pack_partial_face = unpack_partial_face;
static constexpr auto& pack_narrow_tile = unpack_narrow_tile;
static constexpr auto& pack_num_faces_r_dim = unpack_num_faces_r_dim;
static constexpr auto& pack_num_faces_c_dim = unpack_num_faces_c_dim;
