// Reads a and b into CBs 0 and 1, and writes the four results from CB 16. Every tensor is one tile in DRAM.
// Compile-time: [the accessor that they share]. Common: [addresses of a, b, fpu_add, fpu_mul, sfpu_add, sfpu_mul].
#include "api/dataflow/dataflow_api.h"

constexpr uint32_t cb_out = 16;

auto tensor(uint32_t index) { return TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(index)); }

void kernel_main() {
    for (uint32_t cb = 0; cb < 2; ++cb) {
        cb_reserve_back(cb, 1);
        noc_async_read_page(0, tensor(cb), get_write_ptr(cb));
        noc_async_read_barrier();
        cb_push_back(cb, 1);
    }
    for (uint32_t result = 0; result < 4; ++result) {
        cb_wait_front(cb_out, 1);
        noc_async_write_page(0, tensor(2 + result), get_read_ptr(cb_out));
        noc_async_write_barrier();
        cb_pop_front(cb_out, 1);
    }
}
