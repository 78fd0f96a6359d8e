// Prints whole pages and tiles.
#pragma once

#include "api/debug/dprint.h"

TENSIM_API void print_cb_details([[maybe_unused]] uint32_t cb_id) {
    [[maybe_unused]] const auto fifo = [cb_id] { return get_local_cb_interface(cb_id); };
    DPRINT("CB {}: {} pages of {} in {} up to {}, read pointer {}, write pointer {} and {}\n", cb_id,
           fifo().fifo_num_pages, fifo().fifo_page_size, fifo().fifo_size, fifo().fifo_limit, fifo().fifo_rd_ptr,
           fifo().fifo_wr_ptr, fifo().fifo_wr_tile_ptr);
}

// As on a card, the rest exists only with printing on.
#if TENSIM_PRINTS && defined(NOC_INDEX)
namespace tensim {

template <typename Stored, typename Shown = Stored>
TENSIM_API void print_pages(const char* format, uint32_t address, uint32_t length, uint32_t count, uint32_t first) {
    for (uint32_t page = first; page != first + count; ++page) {
        DPRINT("{}: ", page);
        for (uint32_t i = 0; i < length; ++i) {
            DPRINT(format, Shown(reinterpret_cast<volatile Stored*>(address)[page * length + i]));
        }
        DPRINT("\n");
    }
}

}  // namespace tensim

#define TENSIM_PAGE_PRINTER(name, format, ...)                                                            \
    TENSIM_API void name(uint32_t l1_addr, uint32_t elts_per_page, uint32_t npages, uint32_t start = 0) { \
        tensim::print_pages<__VA_ARGS__>(format, l1_addr, elts_per_page, npages, start);                  \
    }

namespace tt::data_movement::common {
TENSIM_PAGE_PRINTER(print_bf16_pages, "{} ", uint16_t, bf16_t)
TENSIM_PAGE_PRINTER(print_f32_pages, "{} ", float)
TENSIM_PAGE_PRINTER(print_u8_pages, "0x{:02X} ", uint8_t)
TENSIM_PAGE_PRINTER(print_u16_pages, "{} ", uint16_t)
TENSIM_PAGE_PRINTER(print_u32_pages, "{} ", uint32_t)
}  // namespace tt::data_movement::common

#undef TENSIM_PAGE_PRINTER
#elif TENSIM_PRINTS
namespace tt::compute::common {

TENSIM_API void print_tile_rows(uint32_t cb_idx, uint32_t tile_idx, bool untilize = false, uint16_t start_row = 0,
                                uint16_t end_row = 32, uint8_t start_col = 0, uint8_t end_col = 32) {
    DPRINT("tile {} of CB {}\n", tile_idx, cb_idx);
    for (uint32_t row = start_row; row < end_row; ++row) {
        const SliceRange range{static_cast<uint8_t>(row), static_cast<uint8_t>(row + 1), 1, start_col, end_col, 1};
        DPRINT("{}: {}\n", row, TSLICE(cb_idx, tile_idx, range, false, untilize));
    }
}

TENSIM_API void print_full_tile(uint32_t cb_id, uint32_t tile_id = 0, bool untilize = false) {
    print_tile_rows(cb_id, tile_id, untilize);
}

}  // namespace tt::compute::common
#endif
