// Untilizes and unpads by data movement alone. See halves.h.
#include "halves.h"

void kernel_main() {
    const auto job = common_args<Relayout>();
    const auto tiles = TensorAccessor(kTilesLayout, job.tiles.tensor.address, 2 * kHalfBytes);
    const Scratch scratch = scratch_for(job.tiles.block);
    for_each_block(core_args<Share>(), job.tiles.block, [&](uint32_t band, uint32_t column, uint32_t width) {
        const RowRun run = run_in<kElementBytes>(job.rows, band, column, width, kHalf * kFaceSide, kFaceSide);
        if (run.rows == 0) {
            return;
        }
        const uint32_t first = band * job.tiles.tensor.tiles_across + column;
        for_each_staggered(width, [&](uint32_t i) {
            noc_async_read<kHalfBytes>(tiles.get_noc_addr(first + i, kHalf * kHalfBytes),
                                       scratch.faces + i * kHalfBytes, kHalfBytes);
        });
        noc_async_writes_flushed();
        noc_async_read_barrier();
        copy_face_rows(faces_in(run), run.rows, scratch.faces, kFaceBytes, kFaceRowBytes, scratch.rows, kFaceRowBytes,
                       scratch.row_stride);
        noc_async_read_barrier();
        move_rows<Direction::Write, kRowsAccessor>(job.rows.tensor, run, scratch.rows, scratch.row_stride);
    });
    noc_async_write_barrier();
}
