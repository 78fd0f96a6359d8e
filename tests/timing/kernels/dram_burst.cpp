// Source A's DRAM bursts, over a tensor with one page in each bank.
#include "api/dataflow/endpoints.h"
#include "api/tensor/noc_traits.h"
#include "tools/profiler/kernel_profiler.hpp"

constexpr bool kReads = get_compile_time_arg_val(0) != 0;
constexpr bool kMovesOn = get_compile_time_arg_val(1) != 0;
constexpr uint32_t kTransactions = get_compile_time_arg_val(2);
constexpr uint32_t kBytes = get_compile_time_arg_val(3);
constexpr uint32_t kBuffer = 0x40000;
constexpr uint32_t kCopyOfCount = 0x30000;

// Those who come late still poll while the others have begun.
void meet(uint32_t x, uint32_t y, uint32_t cores) {
    DeviceZoneScopedN("meeting");
    const uint64_t count = get_noc_addr(x, y, get_semaphore(0));
    noc_semaphore_inc(count, 1);
    noc_async_atomic_barrier();
    const uint32_t copy = kCopyOfCount + get_semaphore(0) % 64;
    do {
        noc_async_read(count, copy, sizeof(uint32_t));
        noc_async_read_barrier();
    } while (*reinterpret_cast<volatile uint32_t*>(copy) < cores);
}

void kernel_main() {
    const Noc noc;
    const auto tensor = TensorAccessor(TensorAccessorArgs<4>(), get_common_arg_val<uint32_t>(0), kBytes);
    auto page = get_arg_val<uint32_t>(0);
    meet(get_common_arg_val<uint32_t>(1), get_common_arg_val<uint32_t>(2), get_common_arg_val<uint32_t>(3));
    DeviceZoneScopedN("timed");
#pragma GCC unroll 1
    for (uint32_t done = 0; done < kTransactions; ++done) {
        if constexpr (kReads) {
            noc.async_read(tensor, UnicastEndpoint{}, kBytes, {.page_id = page}, {.addr = kBuffer});
        } else {
            noc.async_write(UnicastEndpoint{}, tensor, kBytes, {.addr = kBuffer}, {.page_id = page});
        }
        if constexpr (kMovesOn) {
            page = (page + 1) % NUM_DRAM_BANKS;
        }
    }
    kReads ? noc.async_read_barrier() : noc.async_write_barrier();
}
