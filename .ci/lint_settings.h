// Stands in for the header that tensim generates for a launch, so that clang-tidy can read a kernel.
#include "tensim/standard.h"

#define NOC_INDEX 0
#define NOC_MODE 0
#define NUM_DRAM_BANKS 8
#define NUM_L1_BANKS 110
#define KERNEL_COMPILE_TIME_ARGS 1, 2048, 1, 1, 4, 4, 258, 2, 2048, 2, 2048
#define KERNEL_COMPILE_TIME_ARG_MAP \
    { "name", 1 }
#define TENSIM_MATH_FIDELITY 4
#define TENSIM_APPROX false
#define TENSIM_FP32_DEST false
#define TENSIM_FULL_SYNC false
#define STEPS COPY(0, 0)

constexpr uint8_t unpack_src_format[64] = {};
constexpr uint16_t unpack_tile_size[64] = {};
constexpr uint8_t unpack_tile_r_dim[64] = {};
constexpr uint8_t unpack_tile_c_dim[64] = {};
constexpr uint8_t unpack_tile_num_faces[64] = {};

#include "tensim/prelude.h"
