#pragma once

#include_next "api/compute/cb_api.h"

namespace ckernel {

// The address was that of a header of 16 bytes before the tile.
TENSIM_REMOVED("`get_tile_address`, whose result is 16 bytes higher, or `read_tile_value`")
TENSIM_API void cb_get_tile(uint32_t cb_id, uint32_t index, volatile void* p_tile) {
    const uint32_t address = get_tile_address(cb_id, index) - 16;
    __builtin_memcpy(const_cast<void*>(p_tile), &address, sizeof address);
}

// The unpack thread, which pops the tile, waits until the others have done with it.
TENSIM_REMOVED("`read_tile_value`, which needs no release")
TENSIM_API void cb_release_tile(uint32_t /*cb_id*/) {
    if (tensim::runs_on(tensim::Processor::Unpack)) {
        mailbox_read(MathThreadId);
        mailbox_read(PackThreadId);
    } else {
        mailbox_write(UnpackThreadId, 0);
    }
}

}  // namespace ckernel
