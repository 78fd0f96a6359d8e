// Lays the elements of a tensor that is one element wide out in rows, 32 at a time.
// Compile-time: [element bytes, the source's accessor, the target's accessor].
#include "l1.h"

void kernel_main() {
    constexpr uint32_t kElementBytes = get_compile_time_arg_val(0);
    constexpr auto kSourceLayout = TensorAccessorArgs<1>();
    constexpr auto kTargetLayout = TensorAccessorArgs<kSourceLayout.next_compile_time_args_offset()>();
    constexpr uint32_t kSlotBytes = 64;  // A read from DRAM keeps its place modulo this.
    const auto job = common_args<Gather>();
    const auto source = TensorAccessor(kSourceLayout, job.source_address, job.source_stride);
    const auto target = TensorAccessor(kTargetLayout, job.target.address, job.target.page_stride);
    const uint32_t bands_per_plane = (job.source_height + kSide - 1) / kSide;
    const uint32_t slots = get_write_ptr(kScratchCb);
    const uint32_t gathered = slots + kSide * kSlotBytes;
    for_each_block(core_args<Share>(), 1, [&](uint32_t row, uint32_t piece, uint32_t /*width*/) {
        const uint32_t count = part_of(job.target_width, piece * kSide, kSide);
        const uint32_t first = row * job.target_width + piece * kSide;
        uint32_t plane = first / job.source_height;
        uint32_t y = first % job.source_height;
        uint32_t places[kSide];
        for (uint32_t i = 0; i < count; ++i) {
            const uint32_t offset = (y % kFaceSide + (y & kFaceSide) * 2) * kFaceSide * kElementBytes;
            places[i] = slots + i * kSlotBytes + offset % kSlotBytes;
            noc_async_read<kElementBytes>(source.get_noc_addr(plane * bands_per_plane + y / kSide, offset), places[i],
                                          kElementBytes);
            if (++y == job.source_height) {
                y = 0;
                ++plane;
            }
        }
        noc_async_writes_flushed();
        noc_async_read_barrier();
        for (uint32_t i = 0; i < count; ++i) {
            elements_at<kElementBytes>(gathered)[i] = *elements_at<kElementBytes>(places[i]);
        }
        noc_async_write(gathered, target.get_noc_addr(row, piece * kSide * kElementBytes), count * kElementBytes);
    });
    noc_async_write_barrier();
}
