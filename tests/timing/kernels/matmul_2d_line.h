// A row or a column of cores that all need the same blocks. One sends each block, once the others have room for it.
#pragma once

#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/dataflow_api.h"
#include "api/dataflow/noc.h"
#include "api/tensor/noc_traits.h"

template <uint32_t kCores, uint32_t kFirstSemaphore>
class Line {
public:
    // The runtime arguments from `first` on are the NOC x and y of each core. A multicast flows from `start` to `end`.
    Line(uint32_t first, uint32_t start, uint32_t end)
        : first_(first), receivers_(get_noc_multicast_addr(x(start), y(start), x(end), y(end), 0)) {}

    // Unless `from` is `to`, the sender gets the block too. Like the measured kernel, it does not wait for that copy.
    void send(uint32_t from, uint32_t to, uint32_t bytes) const {
        noc_semaphore_wait(word(ready_), kCores - 1);
        noc_semaphore_set(word(ready_), 0);
        if (from == to) {
            noc_async_write_multicast(from, receivers_ | to, bytes, kCores - 1, true);
            noc_async_writes_flushed();
            noc_semaphore_set(word(arrived_), 1);
            noc_semaphore_set_multicast(arrived_, receivers_ | arrived_, kCores - 1);
        } else {
            // tensim: suppress(signal-before-data)
            noc_async_write_multicast_loopback_src(from, receivers_ | to, bytes, kCores, true);
            noc_semaphore_set(word(arrived_), 1);
            noc_semaphore_set_multicast_loopback_src(arrived_, receivers_ | arrived_, kCores);
        }
    }

    void receive(uint32_t sender) const {
        noc_semaphore_set(word(arrived_), 0);
        noc_semaphore_inc(get_noc_addr(x(sender), y(sender), ready_), 1);
        noc_semaphore_wait(word(arrived_), 1);
    }

private:
    static volatile tt_l1_ptr uint32_t* word(uint32_t address) {
        return reinterpret_cast<volatile tt_l1_ptr uint32_t*>(address);
    }
    uint32_t x(uint32_t core) const { return get_arg_val<uint32_t>(first_ + 2 * core); }
    uint32_t y(uint32_t core) const { return get_arg_val<uint32_t>(first_ + 2 * core + 1); }

    uint32_t first_;
    uint64_t receivers_;
    uint32_t ready_ = get_semaphore(kFirstSemaphore);
    uint32_t arrived_ = get_semaphore(kFirstSemaphore + 1);
};

// Reads a rectangle of an interleaved matrix into a CB, row by row. The card's compiler leaves these loops rolled.
template <typename Accessor>
inline void read_tiles(const Accessor& matrix, uint32_t first, uint32_t stride, uint32_t height, uint32_t width,
                       uint32_t cb, uint32_t tile_bytes) {
    const Noc noc;
    CircularBuffer buffer(cb);
    uint32_t offset = 0;
#pragma GCC unroll 1
    for (uint32_t row = 0; row < height; ++row) {
#pragma GCC unroll 1
        for (uint32_t column = 0; column < width; ++column, offset += tile_bytes) {
            noc.async_read(matrix, buffer, tile_bytes, {.page_id = first + row * stride + column},
                           {.offset_bytes = offset});
        }
    }
    noc.async_read_barrier();
}
