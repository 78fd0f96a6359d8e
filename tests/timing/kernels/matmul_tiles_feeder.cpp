// Pushes blocks of 8 tiles into CBs 0 and 1, without writing them. Common: [tiles].
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    constexpr uint32_t kBlock = 8;
    const uint32_t tiles = get_common_arg_val<uint32_t>(0);
    for (uint32_t pushed = 0; pushed < tiles; pushed += kBlock) {
        cb_reserve_back(0, kBlock);
        cb_push_back(0, kBlock);
        cb_reserve_back(1, kBlock);
        cb_push_back(1, kBlock);
    }
}
