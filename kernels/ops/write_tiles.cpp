// Writes a CB to a share of a tiled tensor, block by block. Compile-time: [accessor].
#include "api/dataflow/dataflow_api.h"
#include "common.h"

void kernel_main() {
    constexpr uint32_t kBytes = get_tile_size(kOutputCb);
    const auto stream = common_args<Stream>();
    const auto tiles = TensorAccessor(TensorAccessorArgs<0>(), stream.tensor.address, kBytes);
    for_each_block(core_args<Share>(), stream.block, [&](uint32_t row, uint32_t column, uint32_t width) {
        const uint32_t first = row * stream.tensor.tiles_across + column;
        cb_wait_front(kOutputCb, stream.block);
        const uint32_t local = get_read_ptr(kOutputCb);
        for_each_staggered(width, [&](uint32_t i) {
            noc_async_write<kBytes>(local + i * kBytes, tiles.get_noc_addr(first + i), kBytes);
        });
        noc_async_writes_flushed();
        cb_pop_front(kOutputCb, stream.block);
    });
    noc_async_write_barrier();
}
