// On Blackhole a kernel has one thread, which never has to wait for another.
#pragma once

#include "tensim/call.h"

TENSIM_API uint32_t get_num_threads() { return 1; }
TENSIM_API uint32_t get_my_thread_id() { return 0; }
TENSIM_API void sync_threads() {}
