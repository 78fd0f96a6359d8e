// Runs loops of `matmul_tiles` back to back, and times the last on each thread. Common: [loops, the calls of each...].
#include "api/compute/common.h"
#include "api/compute/matmul.h"
#include "tools/profiler/kernel_profiler.hpp"

inline void multiply(uint32_t calls) {
    constexpr uint32_t kBlock = 8;
    for (uint32_t done = 0; done < calls; done += kBlock) {
        cb_wait_front(0, kBlock);
        cb_wait_front(1, kBlock);
        for (uint32_t tile = 0; tile < kBlock; ++tile) {
            matmul_tiles(0, 1, tile, tile, 0);
        }
        cb_pop_front(0, kBlock);
        cb_pop_front(1, kBlock);
    }
}

void kernel_main() {
    const uint32_t loops = get_common_arg_val<uint32_t>(0);
    compute_kernel_hw_startup<SrcOrder::Reverse>(0, 1, 16);
    matmul_init(0, 1);
    for (uint32_t loop = 1; loop <= loops; ++loop) {
        const uint32_t calls = get_common_arg_val<uint32_t>(loop);
        tile_regs_acquire();
        if (loop < loops) {
            multiply(calls);
        } else {
            DeviceZoneScopedN("timed");
            multiply(calls);
        }
        tile_regs_commit();
        cb_reserve_back(16, 1);
        tile_regs_wait();
        pack_tile(0, 16);
        tile_regs_release();
        cb_push_back(16, 1);
    }
}
