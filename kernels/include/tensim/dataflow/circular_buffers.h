// The circular buffers, as data movement sees them.
#pragma once

#include "internal/circular_buffer_interface.h"
#include "tensix_types.h"

TENSIM_API void cb_reserve_back(int32_t operand, int32_t num_pages) { TENSIM_CALL(operand, num_pages); }
TENSIM_API void cb_push_back(int32_t operand, int32_t num_pages) { TENSIM_CALL(operand, num_pages); }
TENSIM_API void cb_wait_front(int32_t operand, int32_t num_pages) { TENSIM_CALL(operand, num_pages); }
TENSIM_API void cb_pop_front(int32_t operand, int32_t num_pages) { TENSIM_CALL(operand, num_pages); }

TENSIM_API bool cb_pages_reservable_at_back(int32_t operand, int32_t num_pages) {
    return tensim::query(TENSIM_SELF, operand, num_pages) != 0;
}

TENSIM_API bool cb_pages_available_at_front(int32_t operand, int32_t num_pages) {
    return tensim::query(TENSIM_SELF, operand, num_pages) != 0;
}

TENSIM_API uint32_t get_write_ptr(uint32_t operand) { return get_local_cb_interface(operand).fifo_wr_ptr; }
TENSIM_API uint32_t get_read_ptr(uint32_t operand) { return get_local_cb_interface(operand).fifo_rd_ptr; }

#define DATA_FORMATS_DEFINED

TENSIM_API constexpr int32_t get_tile_size(int32_t operand) { return unpack_tile_size[operand]; }
TENSIM_API constexpr uint32_t get_tile_hw(int32_t operand) {
    return unpack_tile_r_dim[operand] * unpack_tile_c_dim[operand];
}
TENSIM_API constexpr uint32_t get_tile_num_faces(int32_t operand) { return unpack_tile_num_faces[operand]; }
TENSIM_API constexpr DataFormat get_dataformat(int32_t operand) {
    return static_cast<DataFormat>(unpack_src_format[operand]);
}
