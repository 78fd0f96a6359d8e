#pragma once

#include_next "api/compute/eltwise_unary/typecast.h"

namespace tensim::older {

// An init that named no formats served every cast. Now each cast needs its own.
inline bool init_each_cast = false;

}  // namespace tensim::older

namespace ckernel {

TENSIM_REMOVED("`typecast_tile_init<from, to>`")
TENSIM_API void typecast_tile_init() { tensim::older::init_each_cast = true; }

template <uint32_t IN_DTYPE, uint32_t OUT_DTYPE>
TENSIM_API void typecast_tile(uint32_t idst) TENSIM_PREFERRED {
    if (tensim::older::init_each_cast) {
        typecast_tile_init<IN_DTYPE, OUT_DTYPE>();
    }
    typecast_tile<IN_DTYPE, OUT_DTYPE, DST_ACCUM_MODE>(idst);
}

}  // namespace ckernel
