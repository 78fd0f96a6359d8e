// The mailboxes between a core's processors, and how the unpack thread tells the others what it sees in a CB.
#pragma once

#include "internal/circular_buffer_interface.h"
#include "tensim/core.h"

namespace ckernel {

enum ThreadId : uint8_t { BriscThreadId, UnpackThreadId, MathThreadId, PackThreadId };

TENSIM_API void mailbox_write(uint8_t thread, uint32_t data) { TENSIM_CALL(thread, data); }
TENSIM_API uint32_t mailbox_read(uint8_t thread) { return tensim::query(TENSIM_SELF, thread, 0); }
TENSIM_API bool mailbox_not_empty(uint8_t thread) { return tensim::query(TENSIM_SELF, thread, 0) != 0; }

}  // namespace ckernel

namespace tensim {

TENSIM_API uint32_t front_tile_address(uint32_t cb, uint32_t tile) {
    const LocalCBInterface& fifo = get_local_cb_interface(cb);
    return (fifo.fifo_rd_ptr + tile * fifo.fifo_page_size) << cb_addr_shift;
}

TENSIM_API uint32_t tell_math_and_pack(uint32_t word) {
    ckernel::mailbox_write(ckernel::MathThreadId, word);
    ckernel::mailbox_write(ckernel::PackThreadId, word);
    return word;
}

TENSIM_API uint32_t shared_tile_address(uint32_t cb, uint32_t tile) {
    return runs_on(Processor::Unpack) ? tell_math_and_pack(front_tile_address(cb, tile))
                                      : ckernel::mailbox_read(ckernel::UnpackThreadId);
}

template <typename T>
TENSIM_API T shared_tile_value(uint32_t cb, uint32_t tile, uint32_t element) {
    return static_cast<T>(runs_on(Processor::Unpack)
                              ? tell_math_and_pack(reinterpret_cast<volatile T*>(front_tile_address(cb, tile))[element])
                              : ckernel::mailbox_read(ckernel::UnpackThreadId));
}

}  // namespace tensim
