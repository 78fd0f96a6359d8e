// Accumulates each round's tiles in DEST over the whole depth, so no partial sum is ever packed.
#include "api/compute/cb_api.h"
#include "api/compute/common.h"
#include "api/compute/compute_kernel_hw_startup.h"
#include "api/compute/matmul.h"
#include "api/compute/pack.h"
#include "matmul.h"

constexpr uint32_t kLeft = kInputCb;
constexpr uint32_t kRight = kInputCb + 1;

inline void multiply(const Matmul& job, uint32_t rows, uint32_t columns) {
    matmul_block_init(kLeft, kRight, 0, columns, rows, job.block_depth);
    tile_regs_acquire();
    for (uint32_t first = 0; first < job.depth; first += job.block_depth) {
        cb_wait_front(kLeft, job.block_rows * job.block_depth);
        cb_wait_front(kRight, job.block_depth * job.block_columns);
        for (uint32_t step = 0; step < smaller(job.block_depth, job.depth - first); ++step) {
            matmul_block(kLeft, kRight, step, step * job.block_columns, 0, 0, columns, rows, job.block_depth);
        }
        cb_pop_front(kLeft, job.block_rows * job.block_depth);
        cb_pop_front(kRight, job.block_depth * job.block_columns);
    }
    tile_regs_commit();
    cb_reserve_back(kOutputCb, job.block_rows * job.block_columns);
    tile_regs_wait();
    for (uint32_t slot = 0; slot < rows * columns; ++slot) {
        pack_tile(slot, kOutputCb);
    }
    tile_regs_release();
    cb_push_back(kOutputCb, job.block_rows * job.block_columns);
}

// A core that has nothing to make in a round still gets what the others of its line need.
inline void discard(const Matmul& job, uint32_t cb, uint32_t pages) {
    for (uint32_t first = 0; first < job.depth; first += job.block_depth) {
        cb_wait_front(cb, pages);
        cb_pop_front(cb, pages);
    }
}

void kernel_main() {
    const auto job = common_args<Matmul>();
    compute_kernel_hw_startup<SrcOrder::Reverse>(kLeft, kRight, kOutputCb);
    for_each_round(job, core_args<Share>(), [&](const Round& round) {
        if (round.tiles.rows > 0 && round.tiles.columns > 0) {
            multiply(job, round.tiles.rows, round.tiles.columns);
        } else if (round.tiles.rows > 0) {
            discard(job, kLeft, job.block_rows * job.block_depth);
        } else if (round.tiles.columns > 0) {
            discard(job, kRight, job.block_depth * job.block_columns);
        }
    });
}
