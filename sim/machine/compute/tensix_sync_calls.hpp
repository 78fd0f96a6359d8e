// The Tensix semaphores, for calls that contain a signal. A semaphore is named by its bit, as in the instructions.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

// Blocks the thread if it is zero.
bool semaphore_is_posted(const CallContext& context, uint32_t bit);
void get_semaphore(const CallContext& context, uint32_t bit);

// Posts FPU_SFPU, once the FPU has done what it has been given.
void signal_sfpu(const CallContext& context);

}  // namespace tensim::calls
