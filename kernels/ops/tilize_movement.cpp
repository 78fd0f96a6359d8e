// Tilizes, pads and crops by data movement alone. See halves.h.
#include "halves.h"

// The NOC copies only between addresses that agree modulo 16, so a window that starts elsewhere is moved by hand.
inline void shift_down(const RowRun& run, uint32_t local, uint32_t stride, uint32_t bytes) {
    for (uint32_t row = 0; row < run.rows; ++row, local += stride) {
        const auto from = elements_at<kElementBytes>(local);
        const auto to = elements_at<kElementBytes>(local - bytes);
        for (uint32_t i = 0; i < run.bytes / kElementBytes; ++i) {
            to[i] = from[i];
        }
    }
}

void kernel_main() {
    const auto job = common_args<Relayout>();
    const auto tiles = TensorAccessor(kTilesLayout, job.tiles.tensor.address, 2 * kHalfBytes);
    const Scratch scratch = scratch_for(job.tiles.block);
    for_each_block(core_args<Share>(), job.tiles.block, [&](uint32_t band, uint32_t column, uint32_t width) {
        const RowRun run = run_in<kElementBytes>(job.rows, band, column, width, kHalf * kFaceSide, kFaceSide);
        const uint32_t faces = run.rows == 0 ? 0 : faces_in(run);
        const uint32_t landed = scratch.rows + run.first_byte % kDramAlignment;
        const uint32_t aligned = landed & ~15U;
        move_rows<Direction::Read, kRowsAccessor>(job.rows.tensor, run, landed, scratch.row_stride);

        noc_async_writes_flushed();
        for (uint32_t face = 0; run.rows < kFaceSide && face < faces; ++face) {
            const uint32_t start = scratch.faces + face * kFaceBytes;
            fill_up_to(start + run.rows * kFaceRowBytes, start + kFaceBytes, job.pad_word);
        }
        fill_up_to(scratch.faces + faces * kFaceBytes, scratch.faces + width * kHalfBytes, job.pad_word);
        if (landed != aligned) {
            noc_async_read_barrier();
            shift_down(run, landed, scratch.row_stride, landed - aligned);
        }
        pad_rows(run, aligned, scratch.row_stride, faces * kFaceRowBytes, job.pad_word);
        noc_async_read_barrier();

        copy_face_rows(faces, run.rows, aligned, kFaceRowBytes, scratch.row_stride, scratch.faces, kFaceBytes,
                       kFaceRowBytes);
        noc_async_read_barrier();
        const uint32_t first = band * job.tiles.tensor.tiles_across + column;
        for_each_staggered(width, [&](uint32_t i) {
            noc_async_write<kHalfBytes>(scratch.faces + i * kHalfBytes,
                                        tiles.get_noc_addr(first + i, kHalf * kHalfBytes), kHalfBytes);
        });
    });
    noc_async_write_barrier();
}
