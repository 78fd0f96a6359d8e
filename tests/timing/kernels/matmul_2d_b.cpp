// Brings blocks of B from DRAM to a column of cores through its first, over NOC 0, and writes an output that is in
// DRAM. Runtime: [column, row, the column's cores]. Common: [addresses of B and the output].
#include "matmul_2d.h"
#include "matmul_2d_line.h"

constexpr uint32_t kBlockTiles = kDepth * kWidth;

template <typename Accessor>
inline void write_block(const Accessor& out, uint32_t first) {
    for (uint32_t top = 0; top < kHeight; top += kSubHeight) {
        for (uint32_t left = 0; left < kWidth; left += kSubWidth) {
            cb_wait_front(kOut, kSubblock);
            for (uint32_t tile = 0; tile < kSubblock; ++tile) {
                noc_async_write_page(first + (top + tile / kSubWidth) * kN + left + tile % kSubWidth, out,
                                     get_read_ptr(kOut) + tile * kTileBytes);
            }
            noc_async_write_barrier();
            cb_pop_front(kOut, kSubblock);
        }
    }
}

void kernel_main() {
    const uint32_t first_column = get_arg_val<uint32_t>(0) * kShareWidth;
    const uint32_t row = get_arg_val<uint32_t>(1);
    const Line<kRows, 2> line(2, 1, kRows - 1);
    constexpr auto layout = TensorAccessorArgs<kFirstAccessor>();
    const auto b = TensorAccessor(layout, get_common_arg_val<uint32_t>(0), kTileBytes);
    const auto out = TensorAccessor(layout, get_common_arg_val<uint32_t>(1), kTileBytes);
    for (uint32_t top = 0; top < kShareHeight; top += kHeight) {
        for (uint32_t left = 0; left < kShareWidth; left += kWidth) {
            for (uint32_t k = 0; k < kK; k += kDepth) {
                cb_reserve_back(kB, kBlockTiles);
                if (row == 0) {
                    const uint32_t to = get_write_ptr(kB);
                    read_tiles(b, k * kN + first_column + left, kN, kDepth, kWidth, kB, kTileBytes);
                    line.send(to, to, kBlockTiles * kTileBytes);
                } else {
                    line.receive(0);
                }
                cb_push_back(kB, kBlockTiles);
            }
            if constexpr (!kSharded) {
                write_block(out, (row * kShareHeight + top) * kN + first_column + left);
            }
        }
    }
    if constexpr (kSharded) {
        cb_wait_front(kOut, kShareHeight * kShareWidth);
    }
    noc_async_write_barrier();
    noc_async_atomic_barrier();
}
