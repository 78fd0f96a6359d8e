// Handlers for the circular buffers.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

void reserve_back(CallContext& context);
void push_back(CallContext& context);
void wait_front(CallContext& context);
void pop_front(CallContext& context);
void query(CallContext& context);

// What the hart lacks, if it stands at a query that would return false. It may be a copy of the processor's.
std::optional<Wait> unmet_query(const Core& core, const Processor& processor, const riscv::Hart& hart);

// Faults unless the caller's core has this CB.
CbState& cb_at(const CallContext& context, uint32_t index);

// Makes a push or a pop visible to the other end.
void publish_counter(Chip& chip, const Event& event);

}  // namespace tensim::calls
