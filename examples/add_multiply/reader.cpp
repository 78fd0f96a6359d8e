// Reads this core's tiles of a, b and c from DRAM into CBs 0, 1 and 2.
// Compile-time: [accessors of a, b, c]. Runtime: [first tile, tiles]. Common: [addresses of a, b, c].
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    constexpr auto a_args = TensorAccessorArgs<0>();
    constexpr auto b_args = TensorAccessorArgs<a_args.next_compile_time_args_offset()>();
    constexpr auto c_args = TensorAccessorArgs<b_args.next_compile_time_args_offset()>();
    const auto a = TensorAccessor(a_args, get_common_arg_val<uint32_t>(0));
    const auto b = TensorAccessor(b_args, get_common_arg_val<uint32_t>(1));
    const auto c = TensorAccessor(c_args, get_common_arg_val<uint32_t>(2));
    const auto first = get_arg_val<uint32_t>(0);
    const auto tiles = get_arg_val<uint32_t>(1);

    for (uint32_t tile = first; tile < first + tiles; ++tile) {
        cb_reserve_back(0, 1);
        cb_reserve_back(1, 1);
        cb_reserve_back(2, 1);
        noc_async_read_page(tile, a, get_write_ptr(0));
        noc_async_read_page(tile, b, get_write_ptr(1));
        noc_async_read_page(tile, c, get_write_ptr(2));
        noc_async_read_barrier();
        cb_push_back(0, 1);
        cb_push_back(1, 1);
        cb_push_back(2, 1);
    }
}
