// Multiplies two matrices that stay in CBs 0 and 1, over and over.
// Compile-time: [m, n and k in tiles, subblock height, subblock width, passes].
#include "api/compute/common.h"
#include "api/compute/matmul.h"

constexpr uint32_t kM = get_compile_time_arg_val(0);
constexpr uint32_t kN = get_compile_time_arg_val(1);
constexpr uint32_t kK = get_compile_time_arg_val(2);
constexpr uint32_t kHeight = get_compile_time_arg_val(3);
constexpr uint32_t kWidth = get_compile_time_arg_val(4);
constexpr uint32_t kPasses = get_compile_time_arg_val(5);
constexpr uint32_t kOut = 16;

inline void subblock(uint32_t top, uint32_t left) {
    tile_regs_acquire();
    for (uint32_t k = 0; k < kK; ++k) {
        matmul_block(0, 1, top * kK + k, k * kN + left, 0, false, kWidth, kHeight, kK);
    }
    tile_regs_commit();
    tile_regs_wait();
    for (uint32_t row = 0; row < kHeight; ++row) {
        for (uint32_t column = 0; column < kWidth; ++column) {
            pack_tile<true>(row * kWidth + column, kOut, (top + row) * kN + left + column);
        }
    }
    tile_regs_release();
}

void kernel_main() {
    compute_kernel_hw_startup<SrcOrder::Reverse>(0, 1, kOut);
    cb_reserve_back(0, kM * kK);
    cb_push_back(0, kM * kK);
    cb_reserve_back(1, kK * kN);
    cb_push_back(1, kK * kN);
    for (uint32_t pass = 0; pass < kPasses; ++pass) {
        matmul_block_init(0, 1, false, kWidth, kHeight, kK);
        cb_wait_front(0, kM * kK);
        cb_wait_front(1, kK * kN);
        cb_reserve_back(kOut, kM * kN);
        for (uint32_t top = 0; top < kM; top += kHeight) {
            for (uint32_t left = 0; left < kN; left += kWidth) {
                subblock(top, left);
            }
        }
        cb_push_back(kOut, kM * kN);
        if (pass + 1 < kPasses) {
            cb_wait_front(kOut, kM * kN);
            cb_pop_front(kOut, kM * kN);
        }
    }
}
