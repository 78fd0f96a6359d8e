#pragma once

#include "api/compute/common_globals.h"
#include "llk_io_pack.h"
#include "llk_io_unpack.h"

namespace ckernel {

TENSIM_API void cb_wait_front(uint32_t cbid, uint32_t ntiles) { TENSIM_CALL(cbid, ntiles); }
TENSIM_API void cb_pop_front(uint32_t cbid, uint32_t ntiles) { TENSIM_CALL(cbid, ntiles); }
TENSIM_API void cb_reserve_back(uint32_t cbid, uint32_t ntiles) { TENSIM_CALL(cbid, ntiles); }
TENSIM_API void cb_push_back(uint32_t cbid, uint32_t ntiles) { TENSIM_CALL(cbid, ntiles); }

// Only the unpack thread has the read pointer.
TENSIM_API uint32_t get_tile_l1_byte_address(uint32_t operand_id, uint32_t tile_index) {
    return tensim::front_tile_address(operand_id, tile_index);
}
TENSIM_API uint32_t get_tile_address(uint32_t cb_id, uint32_t tile_index) {
    return tensim::shared_tile_address(cb_id, tile_index);
}
TENSIM_API uint32_t read_tile_value(uint32_t cb_id, uint32_t tile_index, uint32_t element_offset) {
    return tensim::shared_tile_value<uint32_t>(cb_id, tile_index, element_offset);
}

}  // namespace ckernel
