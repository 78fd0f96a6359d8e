// Fills one piece of L1, and writes it over a share of a tensor's pages. Compile-time: [accessor].
#include "l1.h"

void kernel_main() {
    const auto job = common_args<Fill>();
    const auto pages = TensorAccessor(TensorAccessorArgs<0>(), job.address, job.page_stride);
    const uint32_t piece = get_write_ptr(kScratchCb);
    fill_up_to(piece, piece + job.piece_bytes, job.word);
    noc_async_read_barrier();
    for_each_block(core_args<Share>(), 1, [&](uint32_t page, uint32_t column, uint32_t /*width*/) {
        const uint32_t offset = column * job.piece_bytes;
        noc_async_write<NOC_MAX_BURST_SIZE>(piece, pages.get_noc_addr(page, offset),
                                            smaller(job.page_bytes - offset, job.piece_bytes));
    });
    noc_async_write_barrier();
}
