// Writes the rows of each block, without their padding. Compile-time: [accessor].
#include "rows.h"

void kernel_main() {
    constexpr uint32_t kElementBytes = get_tile_size(kOutputCb) / (kSide * kSide);
    const auto job = common_args<Relayout>();
    for_each_block(core_args<Share>(), job.tiles.block, [&](uint32_t band, uint32_t column, uint32_t width) {
        const RowRun run = run_in<kElementBytes>(job.rows, band, column, width);
        cb_wait_front(kOutputCb, job.tiles.block);
        move_rows<Direction::Write, 0>(job.rows.tensor, run, get_read_ptr(kOutputCb), width * kSide * kElementBytes);
        noc_async_writes_flushed();
        cb_pop_front(kOutputCb, job.tiles.block);
    });
    noc_async_write_barrier();
}
