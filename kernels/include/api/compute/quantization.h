#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void quant_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }
TENSIM_API void quant_uint8_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }
TENSIM_API void quant_int8_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }
TENSIM_API void requant_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }
TENSIM_API void requant_uint8_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }
TENSIM_API void requant_int8_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }
TENSIM_API void requant_int8_in_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }
TENSIM_API void requant_int8_in_uint8_out_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }
TENSIM_API void requant_int8_in_int8_out_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }
TENSIM_API void dequant_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }
TENSIM_API void dequant_int8_tile_init(uint32_t zero_point) { TENSIM_CALL(zero_point); }

TENSIM_API void quant_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }
TENSIM_API void quant_int8_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }
TENSIM_API void requant_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }
TENSIM_API void requant_int8_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }
TENSIM_API void requant_int8_in_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }
TENSIM_API void requant_int8_in_int8_out_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    TENSIM_CALL(idst0, idst1, odst);
}
TENSIM_API void dequant_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }
TENSIM_API void dequant_int8_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) { TENSIM_CALL(idst0, idst1, odst); }

}  // namespace ckernel
