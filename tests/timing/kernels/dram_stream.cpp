// Source B's stream through one slice of one bank, between two slots of L1.
#include "api/dataflow/dataflow_api.h"
#include "tools/profiler/kernel_profiler.hpp"

constexpr uint32_t kSlots = 0x40000;

void kernel_main() {
    const auto reads = get_common_arg_val<uint32_t>(0);
    const auto transactions = get_common_arg_val<uint32_t>(1);
    const auto bytes = get_common_arg_val<uint32_t>(2);
    uint64_t address = get_noc_addr_from_bank_id<true>(get_arg_val<uint32_t>(0), get_arg_val<uint32_t>(1));
    DeviceZoneScopedN("timed");
    for (uint32_t done = 0; done < transactions; ++done, address += bytes) {
        const uint32_t slot = kSlots + done % 2 * bytes;
        reads != 0 ? noc_async_read(address, slot, bytes) : noc_async_write(slot, address, bytes);
    }
    reads != 0 ? noc_async_read_barrier() : noc_async_write_barrier();
}
