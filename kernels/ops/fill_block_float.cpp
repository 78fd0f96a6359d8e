// Fills a tensor of block floats. A tile is made again whenever its padding differs. Compile-time: [accessor].
#include "l1.h"

constexpr uint32_t kTileBytes = get_tile_size(kScratchCb);
constexpr uint32_t kFaceRows = 4 * kFaceSide;  // Each has an exponent, and these come first.
constexpr uint32_t kFaceRowBytes = (kTileBytes - kFaceRows) / kFaceRows;

inline void make_tile(uint32_t tile, uint32_t rows, uint32_t columns, const BlockFloatFill& job) {
    for (uint32_t face_row = 0; face_row < kFaceRows; ++face_row) {
        const uint32_t face = face_row / kFaceSide;
        const bool inside = face / 2 * kFaceSide + face_row % kFaceSide < rows;
        const uint32_t values = inside ? part_of(columns, face % 2 * kFaceSide, kFaceSide) : 0;
        l1_at<uint8_t>(tile)[face_row] = static_cast<uint8_t>(values > 0 ? job.exponent : 0);
        const uint32_t bits = values * kFaceRowBytes / 2;
        for (uint32_t word = 0; word < kFaceRowBytes / 4; ++word) {
            const uint32_t kept = part_of(bits, 32 * word, 32);
            l1_at<uint32_t>(tile + kFaceRows + face_row * kFaceRowBytes)[word] =
                job.mantissas * 0x01010101U & (kept == 32 ? ~0U : (1U << kept) - 1);
        }
    }
}

void kernel_main() {
    const auto job = common_args<BlockFloatFill>();
    const auto tiles = TensorAccessor(TensorAccessorArgs<0>(), job.tensor.address, kTileBytes);
    const uint32_t tile = get_write_ptr(kScratchCb);
    uint32_t made_rows = 0;
    uint32_t made_columns = 0;
    for_each_block(core_args<Share>(), 1, [&](uint32_t band, uint32_t column, uint32_t /*width*/) {
        const uint32_t rows = part_of(job.plane.height, band % job.plane.bands * kSide, kSide);
        const uint32_t columns = part_of(job.plane.width, column * kSide, kSide);
        if (rows != made_rows || columns != made_columns) {
            noc_async_writes_flushed();
            make_tile(tile, made_rows = rows, made_columns = columns, job);
        }
        noc_async_write(tile, tiles.get_noc_addr(band * job.tensor.tiles_across + column), kTileBytes);
    });
    noc_async_write_barrier();
}
