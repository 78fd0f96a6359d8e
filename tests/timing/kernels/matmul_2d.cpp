// Multiplies the blocks that arrive in CBs kA and kB. The packer adds all but the last step's products up in L1, and
// the last step starts from those sums.
#include "matmul_2d.h"

#include "api/compute/common.h"
#include "api/compute/matmul.h"
#include "api/compute/tile_move_copy.h"
#include "tools/profiler/kernel_profiler.hpp"

constexpr uint32_t kSteps = kK / kDepth;

inline void reload() {
    reconfig_data_format_srca(kB, kPartial);
    copy_init(kPartial);
    cb_wait_front(kPartial, kSubblock);
    copy_block(kPartial, 0, 0, kSubblock);
    cb_pop_front(kPartial, kSubblock);
    reconfig_data_format_srca(kPartial, kB);
    matmul_block_init(kA, kB, false, kSubWidth, kSubHeight, kDepth);
}

inline void subblock(uint32_t step, uint32_t top, uint32_t left) {
    const bool last = step + 1 == kSteps;
    const uint32_t out = last ? kOut : kPartial;
    tile_regs_acquire();
    if (last && step != 0) {
        reload();
    }
    for (uint32_t k = 0; k < kDepth; ++k) {
        matmul_block(kA, kB, top * kDepth + k, k * kWidth + left, 0, false, kSubWidth, kSubHeight, kDepth);
    }
    tile_regs_commit();
    cb_reserve_back(out, kSubblock);
    tile_regs_wait();
    if (last) {
        pack_reconfig_data_format(kOut);
    }
    if (last || step < 2) {
        pack_reconfig_l1_acc(!last && step == 1);
    }
    pack_block(0, out, kSubblock);
    tile_regs_release();
    cb_push_back(out, kSubblock);
}

inline void output_block() {
    for (uint32_t step = 0; step < kSteps; ++step) {
        cb_wait_front(kA, kHeight * kDepth);
        cb_wait_front(kB, kDepth * kWidth);
        for (uint32_t top = 0; top < kHeight; top += kSubHeight) {
            for (uint32_t left = 0; left < kWidth; left += kSubWidth) {
                subblock(step, top, left);
            }
        }
        // The sums stay where they are, and the next step adds to them.
        for (uint32_t tile = 0; step + 2 < kSteps && tile < kHeight * kWidth; tile += kSubblock) {
            cb_wait_front(kPartial, kSubblock);
            cb_pop_front(kPartial, kSubblock);
        }
        cb_pop_front(kA, kHeight * kDepth);
        cb_pop_front(kB, kDepth * kWidth);
    }
}

void kernel_main() {
    DeviceZoneScopedN("timed");
    compute_kernel_hw_startup<SrcOrder::Reverse>(kA, kB, kPartial);
    matmul_block_init(kA, kB, false, kSubWidth, kSubHeight, kDepth);
    for (uint32_t block = 0; block < kShareHeight / kHeight * (kShareWidth / kWidth); ++block) {
        if (block != 0) {
            pack_reconfig_data_format(kPartial);
        }
        output_block();
    }
    tensix_sync();
}
