// Handlers for the circular buffers.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

void reserve_back(CallContext& context);
void push_back(CallContext& context);
void wait_front(CallContext& context);
void pop_front(CallContext& context);
void pages_reservable(CallContext& context);
void pages_available(CallContext& context);

// Faults unless the caller's core has this CB.
CbState& cb_at(const CallContext& context, uint32_t index);

// Makes a push or a pop visible to the other end.
void publish_counter(Chip& chip, const Event& event);

}  // namespace tensim::calls
