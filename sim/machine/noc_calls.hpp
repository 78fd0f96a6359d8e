// Handlers for transfers, barriers and semaphores.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

void read(CallContext& context);
void set_read_state(CallContext& context);
void read_with_state(CallContext& context);
void count_reads(CallContext& context);
void write(CallContext& context);
void set_write_state(CallContext& context);
void write_with_state(CallContext& context);
void multicast(CallContext& context);
void increment(CallContext& context);
void barrier(CallContext& context);
void wait_for_word(CallContext& context);
void set_word(CallContext& context);

// Whether the pending `read` or `read_with_state` is private.
bool reads_own_l1(const Core& core, const Processor& processor);
bool rereads_own_l1(const Core& core, const Processor& processor);

}  // namespace tensim::calls
