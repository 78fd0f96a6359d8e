// NOC reads within one L1. Each is queued with the cycle at which it lands, so its processor can run ahead of the
// clock.
#pragma once

#include "sim/machine/noc_commands.hpp"

namespace tensim::calls {

// A read within one L1 needs no packet, unless it must follow one, or is long enough to hold others up.
inline bool needs_packet(const NocClient& client, uint32_t bytes) {
    constexpr uint32_t kShort = 512;
    return client.load_in_flight != 0 && (client.to_itself != 0 || bytes > kShort);
}

// Whether the read at which a processor stands is one of these: in its plain form, and in that with state.
bool reads_own_l1(const Core& core, const Processor& processor);
bool rereads_own_l1(const Core& core, const Processor& processor);

void start_local_read(const CallContext& context, const Request& request);

// A kernel that rearranges L1 makes millions of reads that differ only in their addresses. This serves the first, and
// runs the processor on through the others. It returns false, having done nothing, if the read can start no such run.
bool starts_run_of_reads(CallContext& context, const Request& request, uint32_t length_argument);

}  // namespace tensim::calls
