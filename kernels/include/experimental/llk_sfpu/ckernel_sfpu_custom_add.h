// The routine of tt-metal's example of a custom add. It is called once for each face.
#pragma once

#include "sfpi.h"

namespace ckernel::sfpu {

inline void my_add_tile_face(uint32_t left, uint32_t right, uint32_t sum) {
    for (uint32_t row = 0; row < 8; ++row) {
        const auto in_tile = [row](uint32_t tile) { return tile * 32 + row; };
        sfpi::dst_reg[in_tile(sum)] =
            sfpi::vFloat(sfpi::dst_reg[in_tile(left)]) + sfpi::vFloat(sfpi::dst_reg[in_tile(right)]);
    }
}

}  // namespace ckernel::sfpu
