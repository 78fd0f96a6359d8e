// Lets a processor rest in a polling loop that changes nothing. It goes on at the turn that would have seen the change.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim {

// Each returns whether it has blocked the processor, which has caught up with the clock.
bool rest_at_load(Chip& chip, Processor& processor, L1Addr address);

// For a call that would return 0 until `wait` is met.
bool rest_at_call(const CallContext& context, const Wait& wait);

}  // namespace tensim
