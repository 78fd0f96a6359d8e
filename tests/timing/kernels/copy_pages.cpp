// Source C's reader or writer. With the other, it hands blocks through CB 0; alone, it uses that CB as scratch.
#include "api/dataflow/dataflow_api.h"

constexpr bool kReads = get_compile_time_arg_val(0) != 0;
constexpr bool kAlone = get_compile_time_arg_val(1) != 0;
constexpr uint32_t kBlock = get_compile_time_arg_val(2);
constexpr uint32_t kPageBytes = 2048;

void kernel_main() {
    const auto tensor = TensorAccessor(TensorAccessorArgs<3>(), get_common_arg_val<uint32_t>(0), kPageBytes);
    const auto passes = get_common_arg_val<uint32_t>(1);
    const auto first = get_arg_val<uint32_t>(0);
    const auto end = get_arg_val<uint32_t>(1);
    for (uint32_t pass = 0; pass < passes; ++pass) {
        for (uint32_t block = first; block < end; block += kBlock) {
            if constexpr (!kAlone) {
                kReads ? cb_reserve_back(0, kBlock) : cb_wait_front(0, kBlock);
            }
            uint32_t l1 = kReads ? get_write_ptr(0) : get_read_ptr(0);
            for (uint32_t page = block; page < std::min(block + kBlock, end); ++page, l1 += kPageBytes) {
                const uint64_t address = tensor.get_noc_addr(page);
                kReads ? noc_async_read(address, l1, kPageBytes) : noc_async_write(l1, address, kPageBytes);
            }
            kReads ? noc_async_read_barrier() : noc_async_write_barrier();
            if constexpr (!kAlone) {
                kReads ? cb_push_back(0, kBlock) : cb_pop_front(0, kBlock);
            }
        }
    }
}
