// Copies a bfloat16 tensor. Each tile that has padding gets zeros there, and its values as they leave the packer.
// ttnn pads so before a sum, and the FPU takes a NaN for another number than infinity.
// Compile-time: [the source's accessor, the target's accessor].
#include "l1.h"

void kernel_main() {
    constexpr uint32_t kTileBytes = kSide * kSide * sizeof(uint16_t);
    constexpr auto kSourceLayout = TensorAccessorArgs<0>();
    constexpr auto kTargetLayout = TensorAccessorArgs<kSourceLayout.next_compile_time_args_offset()>();
    const auto job = common_args<FlushEdges>();
    const auto source = TensorAccessor(kSourceLayout, job.source_address, kTileBytes);
    const auto target = TensorAccessor(kTargetLayout, job.target.address, kTileBytes);
    const uint32_t tile = get_write_ptr(kScratchCb);
    for_each_block(core_args<Share>(), 1, [&](uint32_t band, uint32_t column, uint32_t /*width*/) {
        const uint32_t page = band * job.target.tiles_across + column;
        const uint32_t rows = part_of(job.plane.height, band % job.plane.bands * kSide, kSide);
        const uint32_t columns = part_of(job.plane.width, column * kSide, kSide);
        noc_async_writes_flushed();
        noc_async_read<kTileBytes>(source.get_noc_addr(page), tile, kTileBytes);
        noc_async_read_barrier();
        if (rows < kSide || columns < kSide) {
            pad_tile<sizeof(uint16_t)>(tile, rows, columns, 0);
            noc_async_read_barrier();
            for (uint32_t face = 0; face < 4; ++face) {
                const bool has_values = face % 2 * kFaceSide < columns;
                const uint32_t face_rows = has_values ? part_of(rows, face / 2 * kFaceSide, kFaceSide) : 0;
                flush_bfloat16(tile + face * kTileBytes / 4, face_rows * kFaceSide, 1);
            }
        }
        noc_async_write<kTileBytes>(tile, target.get_noc_addr(page), kTileBytes);
    });
    noc_async_write_barrier();
}
