// Runs the calls in STEPS on one tile of each of CBs 0 to 2, and packs DEST slot 0. Common: [tiles].
#include "api/compute/common.h"
#include "api/compute/eltwise_binary.h"
#include "api/compute/eltwise_binary_sfpu.h"
#include "api/compute/tile_move_copy.h"

#define COPY(cb, slot)             \
    reconfig_data_format_srca(cb); \
    copy_init(cb);                 \
    copy_tile(cb, 0, slot);

// The reconfiguration comes after the init, which makes the copy flush denormals.
#define FLUSHING_COPY(cb, slot)    \
    copy_init(cb);                 \
    reconfig_data_format_srca(cb); \
    copy_tile(cb, 0, slot);

#define FPU(op, a, b, accumulate, slot) \
    reconfig_data_format(a, b);         \
    op##_init(a, b, accumulate);        \
    op##_tiles(a, b, 0, 0, slot);

#define SFPU(op, a, b, slot) \
    op##_binary_tile_init(); \
    op##_binary_tile(a, b, slot);

#define SFPU_EVEN(op, a, b, slot) \
    op##_binary_tile_init();      \
    op##_binary_tile<DstRoundingMode::NearestEven>(a, b, slot);

void kernel_main() {
    compute_kernel_hw_startup(0, 1, 16);
    for (uint32_t tile = 0; tile < get_common_arg_val<uint32_t>(0); ++tile) {
        for (uint32_t cb = 0; cb < 3; ++cb) {
            cb_wait_front(cb, 1);
        }
        tile_regs_acquire();
        STEPS
        tile_regs_commit();
        for (uint32_t cb = 0; cb < 3; ++cb) {
            cb_pop_front(cb, 1);
        }
        cb_reserve_back(16, 1);
        tile_regs_wait();
        pack_tile(0, 16);
        tile_regs_release();
        cb_push_back(16, 1);
    }
}
