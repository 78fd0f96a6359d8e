// Source B's loop of reads, which steps through offsets and sources.
#include "api/dataflow/dataflow_api.h"
#include "tools/profiler/kernel_profiler.hpp"

constexpr bool kStateful = get_compile_time_arg_val(0) != 0;
constexpr int kFirstSource = 8;

void kernel_main() {
    const auto transactions = get_arg_val<uint32_t>(0);
    const auto bytes = get_arg_val<uint32_t>(1);
    const auto from_stride = get_arg_val<uint32_t>(2);
    const auto to_stride = get_arg_val<uint32_t>(3);
    const auto sources = get_arg_val<uint32_t>(4);
    const auto from = get_arg_val<uint32_t>(5);
    const auto to = get_arg_val<uint32_t>(6);
    const auto span = get_arg_val<uint32_t>(7);
    const auto address_in = [](uint32_t source, uint32_t address) {
        const int first = kFirstSource + 2 * source;
        return get_noc_addr(get_arg_val<uint32_t>(first), get_arg_val<uint32_t>(first + 1), address);
    };
    if constexpr (kStateful) {
        noc_async_read_set_state(address_in(0, from));
    }
    uint32_t from_offset = 0;
    uint32_t to_offset = 0;
    uint32_t source = 0;
    DeviceZoneScopedN("timed");
    for (uint32_t done = 0; done < transactions; ++done) {
        if constexpr (kStateful) {
            noc_async_read_with_state(from + from_offset, to + to_offset, bytes);
        } else {
            noc_async_read(address_in(source, from + from_offset), to + to_offset, bytes);
        }
        from_offset = from_offset + from_stride < span ? from_offset + from_stride : 0;
        to_offset = to_offset + to_stride < span ? to_offset + to_stride : 0;
        source = source + 1 < sources ? source + 1 : 0;
    }
    noc_async_read_barrier();
}
