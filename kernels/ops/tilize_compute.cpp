// Turns blocks of rows into tiles.
#include "api/compute/cb_api.h"
#include "api/compute/common.h"
#include "api/compute/compute_kernel_hw_startup.h"
#include "api/compute/tilize.h"
#include "common.h"

void kernel_main() {
    const uint32_t block = common_args<Stream>().block;
    compute_kernel_hw_startup(kInputCb, kOutputCb);
    uint32_t configured = 0;
    for_each_block(core_args<Share>(), block, [&](uint32_t /*band*/, uint32_t /*column*/, uint32_t width) {
        if (width != configured) {
            if (configured != 0) {
                tilize_uninit(kInputCb, kOutputCb);
            }
            tilize_init(kInputCb, width, kOutputCb);
            configured = width;
        }
        cb_wait_front(kInputCb, block);
        cb_reserve_back(kOutputCb, block);
        tilize_block(kInputCb, width, kOutputCb);
        cb_push_back(kOutputCb, block);
        cb_pop_front(kInputCb, block);
    });
    tilize_uninit(kInputCb, kOutputCb);
}
