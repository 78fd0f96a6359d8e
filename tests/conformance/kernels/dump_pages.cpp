// Copies each page of a tensor, as stored, to a row of `raw`, and its accessor's words to the one row of `words`.
// Compile-time: [accessors of the tensor, raw, words]. Common: [pages, bytes of a page, the three addresses].
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    constexpr auto kTensorArgs = TensorAccessorArgs<0>();
    constexpr auto kRawArgs = TensorAccessorArgs<kTensorArgs.next_compile_time_args_offset()>();
    constexpr auto kWordsArgs = TensorAccessorArgs<kRawArgs.next_compile_time_args_offset()>();
    const auto tensor = TensorAccessor(kTensorArgs, get_common_arg_val<uint32_t>(2));
    const auto raw = TensorAccessor(kRawArgs, get_common_arg_val<uint32_t>(3));
    const auto words = TensorAccessor(kWordsArgs, get_common_arg_val<uint32_t>(4));
    const uint32_t bytes = get_common_arg_val<uint32_t>(1);
    const uint32_t scratch = get_write_ptr(0);
    for (uint32_t page = 0; page < get_common_arg_val<uint32_t>(0); ++page) {
        noc_async_read(tensor.get_noc_addr(page), scratch, bytes);
        noc_async_read_barrier();
        noc_async_write(scratch, raw.get_noc_addr(page), bytes);
        noc_async_write_barrier();
    }
    auto* row = reinterpret_cast<volatile tt_l1_ptr uint32_t*>(scratch);
    for (uint32_t i = 0; i < 64; ++i) {
        row[i] = i < kTensorArgs.next_compile_time_args_offset() ? kernel_compile_time_args[i] : 0;
    }
    row[62] = get_common_arg_val<uint32_t>(2);
    row[63] = scratch;
    noc_async_write_page(0, words, scratch);
    noc_async_write_barrier();
}
