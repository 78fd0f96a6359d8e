// The routine of tt-metal's example of a custom smoothstep. It is called once for each face.
#pragma once

#include "sfpi.h"

namespace ckernel::sfpu {

// The upper edge counts only through `scale`, which is 1 over the distance between the edges.
inline void smoothstep_tile_face(float lower, float /*upper*/, float scale) {
    for (uint32_t row = 0; row < 8; ++row) {
        const sfpi::vFloat along = sfpi::clamp((sfpi::vFloat(sfpi::dst_reg[row]) - lower) * scale, 0.0F, 1.0F);
        sfpi::dst_reg[row] = along * along * (3.0F - 2.0F * along);
    }
}

}  // namespace ckernel::sfpu
