#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void relu_tile_init() { TENSIM_CALL(); }

TENSIM_API void relu_tile(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void relu_tile_int32(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void relu_min_tile_init() { TENSIM_CALL(); }

TENSIM_API void relu_min_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void relu_min_tile_int32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void relu_min_tile_uint32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void relu_min_tile_uint16(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void relu_max_tile_init() { TENSIM_CALL(); }

TENSIM_API void relu_max_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void relu_max_tile_init_pack() { TENSIM_CALL(); }

TENSIM_API void relu_max_tile_pack(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void relu_max_tile_int32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void relu_max_tile_uint32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void relu_max_tile_uint16(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void leaky_relu_tile_init() { TENSIM_CALL(); }

TENSIM_API void leaky_relu_tile(uint32_t idst, uint32_t slope = 0) {
    TENSIM_CALL(idst, slope, __builtin_constant_p(slope));
}

}  // namespace ckernel
