// Reads pages into CBs 0 to 2, or with WRITER writes them from CB 16. Unused tensors are left out.
// Compile-time: one accessor for each tensor. Common: [pages, then one address for each tensor].
#include "api/dataflow/dataflow_api.h"

template <uint32_t kTensor = 0, uint32_t kOffset = 0>
void move_page(uint32_t page) {
    if constexpr (kOffset < kernel_compile_time_args.size()) {
        constexpr auto kArgs = TensorAccessorArgs<kOffset>();
        const auto tensor = TensorAccessor(kArgs, get_common_arg_val<uint32_t>(1 + kTensor));
#ifdef WRITER
        cb_wait_front(16, 1);
        noc_async_write_page(page, tensor, get_read_ptr(16));
        noc_async_write_barrier();
        cb_pop_front(16, 1);
#else
        cb_reserve_back(kTensor, 1);
        noc_async_read_page(page, tensor, get_write_ptr(kTensor));
        noc_async_read_barrier();
        cb_push_back(kTensor, 1);
#endif
        move_page<kTensor + 1, kArgs.next_compile_time_args_offset()>(page);
    }
}

void kernel_main() {
    for (uint32_t page = 0; page < get_common_arg_val<uint32_t>(0); ++page) {
        move_page(page);
    }
}
