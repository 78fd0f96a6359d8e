// Source A's unicasts: the same addresses each time, and one barrier. The runtime arguments are the targets.
#include "api/dataflow/endpoints.h"
#include "tools/profiler/kernel_profiler.hpp"

constexpr bool kReads = get_compile_time_arg_val(0) != 0;
constexpr bool kStateful = get_compile_time_arg_val(1) != 0;
constexpr uint32_t kTargets = get_compile_time_arg_val(2);
constexpr uint32_t kTransactions = get_compile_time_arg_val(3);
constexpr uint32_t kBytes = get_compile_time_arg_val(4);
constexpr uint32_t kHere = 0x40000;
constexpr uint32_t kThere = 0xC0000;

FORCE_INLINE void visit(const Noc& noc, uint32_t x, uint32_t y) {
    const UnicastEndpoint l1;
    if constexpr (kStateful && kReads) {
        noc.set_async_read_state(l1, kBytes, {x, y, kThere});
    } else if constexpr (kStateful) {
        noc.set_async_write_state(l1, kBytes, {x, y, kThere});
    }
#pragma GCC unroll 1
    for (uint32_t done = 0; done < kTransactions; ++done) {
        if constexpr (kStateful && kReads) {
            noc.async_read_with_state(l1, l1, kBytes, {x, y, kThere}, {.addr = kHere});
        } else if constexpr (kReads) {
            noc.async_read(l1, l1, kBytes, {x, y, kThere}, {.addr = kHere});
        } else if constexpr (kStateful) {
            noc.async_write_with_state(l1, l1, kBytes, {.addr = kHere}, {x, y, kThere});
        } else {
            noc.async_write<NocOptions::CUSTOM_VC>(l1, l1, kBytes, {.addr = kHere}, {x, y, kThere}, {.vc = 0});
        }
    }
}

void kernel_main() {
    const Noc noc;
    const auto first_x = get_common_arg_val<uint32_t>(0);
    const auto first_y = get_common_arg_val<uint32_t>(1);
    DeviceZoneScopedN("timed");
    if constexpr (kTargets == 1) {
        visit(noc, first_x, first_y);
    } else {
#pragma GCC unroll 1
        for (uint32_t target = 0; target < kTargets; ++target) {
            visit(noc, get_common_arg_val<uint32_t>(2 * target), get_common_arg_val<uint32_t>(2 * target + 1));
        }
    }
    kReads ? noc.async_read_barrier() : noc.async_write_barrier();
}
