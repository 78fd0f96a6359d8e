// One of source B's flows. Everything about it is known only at run time.
#include "api/dataflow/dataflow_api.h"
#include "tools/profiler/kernel_profiler.hpp"

void kernel_main() {
    const auto reads = get_arg_val<uint32_t>(0);
    const auto channel = get_arg_val<uint32_t>(1);
    const auto transactions = get_arg_val<uint32_t>(2);
    const auto bytes = get_arg_val<uint32_t>(3);
    const auto here = get_arg_val<uint32_t>(4);
    const uint64_t there = get_noc_addr(get_arg_val<uint32_t>(5), get_arg_val<uint32_t>(6), get_arg_val<uint32_t>(7));
    DeviceZoneScopedN("timed");
    for (uint32_t done = 0; done < transactions; ++done) {
        if (reads != 0) {
            noc_async_read(there, here, bytes);
        } else {
            noc_async_write(here, there, bytes, noc_index, channel);
        }
    }
    reads != 0 ? noc_async_read_barrier() : noc_async_write_barrier();
}
