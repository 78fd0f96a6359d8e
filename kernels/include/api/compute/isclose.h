#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void isclose_binary_tile_init() { TENSIM_CALL(); }

template <bool EQUAL_NAN = false>
TENSIM_API void isclose_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst, uint32_t rtol_bits,
                                    uint32_t atol_bits) {
    TENSIM_CALL(idst0, idst1, odst, rtol_bits, atol_bits, EQUAL_NAN);
}

}  // namespace ckernel
