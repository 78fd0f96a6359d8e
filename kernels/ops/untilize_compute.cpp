// Turns blocks of tiles into rows. The packer needs a block's width at compile time, so each width has its own code.
#include "api/compute/cb_api.h"
#include "api/compute/common.h"
#include "api/compute/compute_kernel_hw_startup.h"
#include "api/compute/pack_untilize.h"
#include "common.h"

template <uint32_t kWidth>
void untilize_blocks(uint32_t width, uint32_t count, uint32_t pages) {
    if (width == kWidth) {
        pack_untilize_init<kWidth>(kInputCb, kOutputCb);
        for (uint32_t i = 0; i < count; ++i) {
            cb_wait_front(kInputCb, pages);
            cb_reserve_back(kOutputCb, pages);
            pack_untilize_block<kWidth>(kInputCb, 1, kOutputCb);
            cb_push_back(kOutputCb, pages);
            cb_pop_front(kInputCb, pages);
        }
        pack_untilize_uninit(kOutputCb);
    } else if constexpr (kWidth > 1) {
        untilize_blocks<kWidth - 1>(width, count, pages);
    }
}

void kernel_main() {
    constexpr uint32_t kDestTiles = DST_ACCUM_MODE ? kMaxBlock / 2 : kMaxBlock;
    const uint32_t block = common_args<Stream>().block;
    const auto share = core_args<Share>();
    compute_kernel_hw_startup(kInputCb, kOutputCb);
    for (uint32_t left = share.columns; left > 0;) {
        const uint32_t width = smaller(block, left);
        untilize_blocks<kDestTiles>(width, left / width * share.rows, block);
        left %= width;
    }
}
