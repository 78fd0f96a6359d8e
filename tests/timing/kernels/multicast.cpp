// Source A's multicasts. The runtime arguments are the corners, and the number of receivers.
#include "api/dataflow/endpoints.h"
#include "tools/profiler/kernel_profiler.hpp"

constexpr bool kLinked = get_compile_time_arg_val(0) != 0;
constexpr bool kLoopback = get_compile_time_arg_val(1) != 0;
constexpr uint32_t kTransactions = get_compile_time_arg_val(2);
constexpr uint32_t kBytes = get_compile_time_arg_val(3);
constexpr uint32_t kAddress = 0x40000;

void kernel_main() {
    const Noc noc;
    const auto argument = [](int index) { return get_arg_val<uint32_t>(index); };
    const noc_traits_t<MulticastEndpoint>::dst_args_mcast_type rectangle{argument(0), argument(1), argument(2),
                                                                         argument(3), kAddress};
    const uint32_t receivers = argument(4);
    const auto send = [&](bool linked) {
        noc.async_write_multicast<kLoopback ? NocOptions::MCAST_INCL_SRC : NocOptions::DEFAULT>(
            UnicastEndpoint{}, MulticastEndpoint{}, kBytes, receivers, {.addr = kAddress}, rectangle, linked);
    };
    DeviceZoneScopedN("timed");
#pragma GCC unroll 1
    for (uint32_t done = 1; done < kTransactions; ++done) {
        send(kLinked);
    }
    send(false);
    noc.async_write_barrier();
}
