// Brings blocks of A to a row of cores, over NOC 1. A sharded block comes from the core that holds it, and one in DRAM
// from the first of the row. Runtime: [column, row, the row's cores]. Common: [address of A].
#include "matmul_2d.h"
#include "matmul_2d_line.h"

constexpr uint32_t kBlockTiles = kHeight * kDepth;
constexpr uint32_t kShardWidth = kK / kColumns;

// A block that is narrower than the shard is first gathered by the core's own NOC.
inline uint32_t gather(uint32_t top, uint32_t left, uint32_t to) {
    const uint32_t first = get_read_ptr(kShard) + (top * kShardWidth + left) * kTileBytes;
    if constexpr (kDepth == kShardWidth) {
        return first;
    }
    for (uint32_t row = 0; row < kHeight; ++row) {
        noc_async_read(get_noc_addr(first + row * kShardWidth * kTileBytes), to + row * kDepth * kTileBytes,
                       kDepth * kTileBytes);
    }
    noc_async_read_barrier();
    return to;
}

void kernel_main() {
    const uint32_t column = get_arg_val<uint32_t>(0);
    const uint32_t first_row = get_arg_val<uint32_t>(1) * kShareHeight;
    const Line<kColumns, 0> line(2, kColumns - 1, kSharded ? 0 : 1);
    const auto a = TensorAccessor(TensorAccessorArgs<kFirstAccessor>(), get_common_arg_val<uint32_t>(0), kTileBytes);
    for (uint32_t top = 0; top < kShareHeight; top += kHeight) {
        for (uint32_t left = 0; left < kShareWidth; left += kWidth) {
            for (uint32_t k = 0; k < kK; k += kDepth) {
                const uint32_t sender = kSharded ? k / kShardWidth : 0;
                cb_reserve_back(kA, kBlockTiles);
                const uint32_t to = get_write_ptr(kA);
                if (sender != column) {
                    line.receive(sender);
                } else if constexpr (kSharded) {
                    line.send(gather(top, k % kShardWidth, to), to, kBlockTiles * kTileBytes);
                    noc_async_writes_flushed();
                } else {
                    read_tiles(a, (first_row + top) * kK + k, kK, kHeight, kDepth, kA, kTileBytes);
                    line.send(to, to, kBlockTiles * kTileBytes);
                }
                cb_push_back(kA, kBlockTiles);
            }
        }
    }
    noc_async_write_barrier();
    noc_async_atomic_barrier();
}
