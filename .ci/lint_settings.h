// Stands in for the header that tensim generates for a launch, so that clang-tidy can read a kernel.
#include "tensim/standard.h"

#define NOC_INDEX 0
#define NOC_MODE 0
#define PROCESSOR_INDEX 1
#define NUM_DRAM_BANKS 8
#define NUM_L1_BANKS 110
#ifdef KERNEL_accessor_forms
#define KERNEL_COMPILE_TIME_ARGS \
    1, 64, 2, 4, 5, 2, 3, 1, 1, 2, 2, 2048, 125, 64, 49, 64, 2, 4, 1, 2, 73, 64, 2, 5, 2, 3, 1, 130
#else
#define KERNEL_COMPILE_TIME_ARGS 2, 2048, 2, 2048, 2, 2048
#endif
#ifdef COMPUTE
#define COMPILE_FOR_TRISC 0
#endif
#define KERNEL_COMPILE_TIME_ARG_MAP \
    { "name", 1 }
#define TENSIM_MATH_FIDELITY 4
#define TENSIM_APPROX false
#define TENSIM_FP32_DEST false
#define TENSIM_FULL_SYNC false
#define STEPS COPY(0, 0)

constexpr uint8_t unpack_src_format[64] = {};
constexpr uint8_t unpack_dst_format[64] = {};
constexpr uint8_t pack_src_format[64] = {};
constexpr uint8_t unpack_tile_face_r_dim[64] = {};
constexpr uint8_t unpack_partial_face[64] = {};
constexpr uint8_t unpack_narrow_tile[64] = {};
constexpr uint8_t unpack_num_faces_r_dim[64] = {};
constexpr uint8_t unpack_num_faces_c_dim[64] = {};
constexpr uint16_t unpack_tile_size[64] = {};
constexpr uint8_t unpack_tile_r_dim[64] = {};
constexpr uint8_t unpack_tile_c_dim[64] = {};
constexpr uint8_t unpack_tile_num_faces[64] = {};

#include "tensim/prelude.h"
