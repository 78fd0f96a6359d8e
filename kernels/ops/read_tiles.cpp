// Reads a share of a tiled tensor into a CB, block by block. Compile-time: [accessor].
#include "api/dataflow/dataflow_api.h"
#include "common.h"

void kernel_main() {
    constexpr uint32_t kBytes = get_tile_size(kInputCb);
    const auto stream = common_args<Stream>();
    const auto tiles = TensorAccessor(TensorAccessorArgs<0>(), stream.tensor.address, kBytes);
    for_each_block(core_args<Share>(), stream.block, [&](uint32_t row, uint32_t column, uint32_t width) {
        cb_reserve_back(kInputCb, stream.block);
        const uint32_t first = row * stream.tensor.tiles_across + column;
        const uint32_t local = get_write_ptr(kInputCb);
        for_each_staggered(width, [&](uint32_t i) {
            noc_async_read<kBytes>(tiles.get_noc_addr(first + i), local + i * kBytes, kBytes);
        });
        noc_async_read_barrier();
        cb_push_back(kInputCb, stream.block);
    });
}
