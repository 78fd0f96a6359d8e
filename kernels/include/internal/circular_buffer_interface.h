#pragma once

#include "internal/risc_attribs.h"
#include "tt-metalium/circular_buffer_constants.h"

using LocalCBInterface = tensim::abi::CbInterface;

struct CBInterface {
    LocalCBInterface local_cb_interface;
};

extern "C" CBInterface cb_interface[NUM_CIRCULAR_BUFFERS];

#if defined(COMPILE_FOR_BRISC) || defined(COMPILE_FOR_NCRISC)
constexpr uint32_t cb_addr_shift = 0;
#else
constexpr uint32_t cb_addr_shift = 4;
#endif

TENSIM_API LocalCBInterface& get_local_cb_interface(uint32_t cb_id) { return cb_interface[cb_id].local_cb_interface; }

TENSIM_API bool cb_access_within_bounds(uint32_t cb_id, uint32_t start_tile_index, uint32_t num_tiles) {
    const LocalCBInterface& fifo = get_local_cb_interface(cb_id);
    return (start_tile_index + num_tiles) * fifo.fifo_page_size + fifo.fifo_rd_ptr <= fifo.fifo_limit;
}
