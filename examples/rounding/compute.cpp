// Adds and multiplies one pair of tiles, once on the FPU and once on the SFPU. docs/rounding.md compares the results.
#include "api/compute/common.h"
#include "api/compute/eltwise_binary.h"
#include "api/compute/eltwise_binary_sfpu.h"
#include "api/compute/tile_move_copy.h"

constexpr uint32_t cb_a = 0;
constexpr uint32_t cb_b = 1;
constexpr uint32_t cb_out = 16;
constexpr uint32_t results = 4;

void kernel_main() {
    compute_kernel_hw_startup(cb_a, cb_b, cb_out);
    cb_wait_front(cb_a, 1);
    cb_wait_front(cb_b, 1);
    tile_regs_acquire();

    add_init(cb_a, cb_b);
    add_tiles(cb_a, cb_b, 0, 0, 0);
    mul_init(cb_a, cb_b);
    mul_tiles(cb_a, cb_b, 0, 0, 1);

    copy_init(cb_a);
    copy_tile(cb_a, 0, 4);
    copy_tile(cb_b, 0, 5);
    add_binary_tile_init();
    add_binary_tile<DstRoundingMode::NearestEven>(4, 5, 2);
    mul_binary_tile_init();
    mul_binary_tile(4, 5, 3);

    tile_regs_commit();
    cb_pop_front(cb_a, 1);
    cb_pop_front(cb_b, 1);

    cb_reserve_back(cb_out, results);
    tile_regs_wait();
    for (uint32_t slot = 0; slot < results; ++slot) {
        pack_tile(slot, cb_out);
    }
    tile_regs_release();
    cb_push_back(cb_out, results);
}
