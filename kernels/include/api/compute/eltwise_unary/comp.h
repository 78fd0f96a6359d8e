#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void unary_eq_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_eq_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }
TENSIM_API void unary_eq_tile_int32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void unary_ne_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_ne_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }
TENSIM_API void unary_ne_tile_int32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void unary_lt_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_lt_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }
TENSIM_API void unary_lt_tile_int32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void unary_gt_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_gt_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }
TENSIM_API void unary_gt_tile_int32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void unary_le_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_le_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }
TENSIM_API void unary_le_tile_int32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void unary_ge_tile_init() { TENSIM_CALL(); }
TENSIM_API void unary_ge_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }
TENSIM_API void unary_ge_tile_int32(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

TENSIM_API void eqz_tile_init() { TENSIM_CALL(); }
TENSIM_API void eqz_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void eqz_tile_int32(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void eqz_tile_uint16(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void eqz_tile_uint32(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void nez_tile_init() { TENSIM_CALL(); }
TENSIM_API void nez_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void nez_tile_int32(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void nez_tile_uint16(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void nez_tile_uint32(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void ltz_tile_init() { TENSIM_CALL(); }
TENSIM_API void ltz_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void ltz_tile_int32(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void gtz_tile_init() { TENSIM_CALL(); }
TENSIM_API void gtz_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void gtz_tile_int32(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void lez_tile_init() { TENSIM_CALL(); }
TENSIM_API void lez_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void lez_tile_int32(uint32_t idst) { TENSIM_CALL(idst); }

TENSIM_API void gez_tile_init() { TENSIM_CALL(); }
TENSIM_API void gez_tile(uint32_t idst) { TENSIM_CALL(idst); }
TENSIM_API void gez_tile_int32(uint32_t idst) { TENSIM_CALL(idst); }

}  // namespace ckernel
