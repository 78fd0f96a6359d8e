// Streams the operands of output tiles [first, first + count) into CBs 0 and 1, one pair at a time.
// Compile-time: [K and N in tiles, both accessors]. Runtime: [first, count]. Common: [both addresses].
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    constexpr uint32_t depth = get_compile_time_arg_val(0);
    constexpr uint32_t width = get_compile_time_arg_val(1);
    constexpr auto left_args = TensorAccessorArgs<2>();
    constexpr auto right_args = TensorAccessorArgs<left_args.next_compile_time_args_offset()>();
    const auto left = TensorAccessor(left_args, get_common_arg_val<uint32_t>(0), get_tile_size(0));
    const auto right = TensorAccessor(right_args, get_common_arg_val<uint32_t>(1), get_tile_size(1));
    const uint32_t first = get_arg_val<uint32_t>(0);
    const uint32_t end = first + get_arg_val<uint32_t>(1);
    for (uint32_t tile = first; tile < end; ++tile) {
        for (uint32_t k = 0; k < depth; ++k) {
            cb_reserve_back(0, 1);
            cb_reserve_back(1, 1);
            noc_async_read_page(tile / width * depth + k, left, get_write_ptr(0));
            noc_async_read_page(k * width + tile % width, right, get_write_ptr(1));
            noc_async_read_barrier();
            cb_push_back(0, 1);
            cb_push_back(1, 1);
        }
    }
}
