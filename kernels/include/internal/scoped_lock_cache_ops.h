// Blackhole's processors have no cache that a lock would have to flush.
#pragma once

#include "tensim/call.h"

TENSIM_API void scoped_lock_acquire_cache_ops(uintptr_t /*addr*/, uint32_t /*num_bytes*/) {}
TENSIM_API void scoped_lock_release_cache_ops(uintptr_t /*addr*/, uint32_t /*num_bytes*/) {}
