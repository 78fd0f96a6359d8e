// Writes the first row of each tile of a CB into a row-major tensor. Compile-time: [accessor].
#include "api/dataflow/dataflow_api.h"
#include "common.h"

void kernel_main() {
    constexpr uint32_t kFaceBytes = get_tile_size(kOutputCb) / 4;
    constexpr uint32_t kFaceRowBytes = kFaceBytes / kFaceSide;
    const auto job = common_args<FirstRows>();
    const auto rows = TensorAccessor(TensorAccessorArgs<0>(), job.tensor.address, job.tensor.page_stride);
    for_each_block(core_args<Share>(), job.block, [&](uint32_t /*row*/, uint32_t first, uint32_t count) {
        cb_wait_front(kOutputCb, job.block);
        for (uint32_t i = 0; i < count; ++i) {
            for (uint32_t face = 0; face < 2; ++face) {
                const uint32_t offset = ((first + i) % job.tiles_across * 2 + face) * kFaceRowBytes;
                if (const uint32_t bytes = part_of(job.row_bytes, offset, kFaceRowBytes); bytes > 0) {
                    noc_async_write<kFaceRowBytes>(get_read_ptr(kOutputCb) + (4 * i + face) * kFaceBytes,
                                                   rows.get_noc_addr((first + i) / job.tiles_across, offset), bytes);
                }
            }
        }
        noc_async_writes_flushed();
        cb_pop_front(kOutputCb, job.block);
    });
    noc_async_write_barrier();
}
