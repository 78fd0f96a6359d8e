// A part of a tile in a CB, as an argument of a print. It is read when it is printed, and has no limit of size.
#pragma once

#include "internal/circular_buffer_interface.h"
#include "tensim/print.h"

#define CB_RD_PTR(id) (get_local_cb_interface(id).fifo_rd_ptr << cb_addr_shift)
#define CB_WR_PTR(id) (get_local_cb_interface(id).fifo_wr_ptr << cb_addr_shift)
#define CB_PAGE_SIZE(id) (get_local_cb_interface(id).fifo_page_size << cb_addr_shift)
#define CB_PAGE_COUNT(id) (get_local_cb_interface(id).fifo_num_pages)

#define TSLICE_RD_PTR true
#define TSLICE_WR_PTR false
#define TSLICE_INPUT_CB true
#define TSLICE_OUTPUT_CB false

// Start, end and step of the rows, and of the columns.
struct SliceRange {
    uint8_t h0, h1, hs, w0, w1, ws;

    TENSIM_API static SliceRange hw0_32_16() { return {0, 32, 16, 0, 32, 16}; }
    TENSIM_API static SliceRange hw0_32_8() { return {0, 32, 8, 0, 32, 8}; }
    TENSIM_API static SliceRange hw0_32_4() { return {0, 32, 4, 0, 32, 4}; }
    TENSIM_API static SliceRange h0_w0_32() { return {0, 1, 1, 0, 32, 1}; }
    TENSIM_API static SliceRange h0_32_w0() { return {0, 32, 1, 0, 1, 1}; }
    TENSIM_API static SliceRange h0_32_w1() { return {0, 32, 1, 1, 2, 1}; }
    TENSIM_API static SliceRange hw041() { return {0, 4, 1, 0, 4, 1}; }
};

template <int MAX_BYTES = 64>
class TileSlice {
public:
#ifdef NOC_INDEX
    TENSIM_API TileSlice(uint8_t cb, int tile_idx, const SliceRange& slice_range, bool /*cb_type*/,
                         bool ptr_type = PROCESSOR_INDEX == 0, bool endl_rows = true, bool print_untilized = true)
        : cb_(cb),
          tile_(tile_idx),
          range_(slice_range),
          front_(ptr_type),
          lines_(endl_rows),
          untilized_(print_untilized) {}
#else
    TENSIM_API TileSlice(uint8_t cb, int tile_idx, const SliceRange& slice_range, bool endl_rows = true,
                         bool print_untilized = true)
        : cb_(cb),
          tile_(tile_idx),
          range_(slice_range),
          front_(tensim::runs_on(tensim::Processor::Unpack)),
          lines_(endl_rows),
          untilized_(print_untilized) {}
#endif

    TENSIM_API void put() const {
        if (tensim::runs_on(tensim::Processor::Math)) {
            tensim::put_value("(the math thread cannot see a CB)");
            return;
        }
        tensim::call("TileSlice"_call, cb_, front_ ? CB_RD_PTR(cb_) : CB_WR_PTR(cb_), tile_, lines_, untilized_,
                     range_.h0, range_.h1, range_.hs, range_.w0, range_.w1, range_.ws);
    }

private:
    uint8_t cb_;
    int tile_;
    SliceRange range_;
    bool front_;
    bool lines_;
    bool untilized_;
};

using TSLICE = TileSlice<>;
