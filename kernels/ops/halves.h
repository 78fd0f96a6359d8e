// Changing the layout with no compute kernel. Each data-movement processor does one half of every tile: its upper or
// its lower two faces. Compile-time: [half, element bytes, the rows' accessor, the tiles' accessor].
#pragma once

#include "rows.h"

constexpr uint32_t kHalf = get_compile_time_arg_val(0);
constexpr uint32_t kElementBytes = get_compile_time_arg_val(1);
constexpr uint32_t kRowsAccessor = 2;
constexpr auto kTilesLayout = TensorAccessorArgs<TensorAccessorArgs<kRowsAccessor>::next_compile_time_args_offset()>();

constexpr uint32_t kFaceRowBytes = kFaceSide * kElementBytes;
constexpr uint32_t kFaceBytes = kFaceSide * kFaceRowBytes;
constexpr uint32_t kHalfBytes = 2 * kFaceBytes;
constexpr uint32_t kDramAlignment = 64;

// The scratch CB holds a block's halves of tiles, and then its rows, each with room to be read from any alignment.
struct Scratch {
    uint32_t faces;
    uint32_t rows;
    uint32_t row_stride;
};

inline Scratch scratch_for(uint32_t block) {
    const uint32_t faces = get_write_ptr(kScratchCb + kHalf);
    const uint32_t row_bytes = (block * 2 * kFaceRowBytes + kDramAlignment - 1) / kDramAlignment * kDramAlignment;
    return {faces, faces + block * kHalfBytes, row_bytes + 2 * kDramAlignment};
}

constexpr uint32_t faces_in(const RowRun& run) { return (run.bytes + kFaceRowBytes - 1) / kFaceRowBytes; }

// Copies the rows of `faces` faces, whose source and target advance by the given steps.
inline __attribute__((always_inline)) void copy_face_rows(uint32_t faces, uint32_t rows, uint32_t from,
                                                          uint32_t from_face, uint32_t from_row, uint32_t to,
                                                          uint32_t to_face, uint32_t to_row) {
    noc_async_read_one_packet_set_state(get_noc_addr(from), kFaceRowBytes);
    for (uint32_t face = 0; face < faces; ++face, from += from_face, to += to_face) {
#pragma GCC unroll 4
        for (uint32_t row = 0; row < rows; ++row) {
            noc_async_read_one_packet_with_state(from + row * from_row, to + row * to_row);
        }
    }
}
