// Writes this core's tiles from CB 16 to DRAM.
// Compile-time: [accessor of out]. Runtime: [first tile, tiles]. Common: [address of out].
#include "api/dataflow/dataflow_api.h"

constexpr uint32_t cb_out = 16;

void kernel_main() {
    const auto out = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    const auto first = get_arg_val<uint32_t>(0);
    const auto tiles = get_arg_val<uint32_t>(1);

    for (uint32_t tile = first; tile < first + tiles; ++tile) {
        cb_wait_front(cb_out, 1);
        noc_async_write_page(tile, out, get_read_ptr(cb_out));
        noc_async_writes_flushed();
        cb_pop_front(cb_out, 1);
    }
    noc_async_write_barrier();
}
