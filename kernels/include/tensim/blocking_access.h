// Loads and stores that are complete when they return. In the model every access is.
#pragma once

#include "tensim/call.h"

namespace ckernel {

TENSIM_API void clobber_all_memory() { asm volatile("" : : : "memory"); }

template <typename T>
TENSIM_API T load_blocking(volatile T* ptr) {
    clobber_all_memory();
    const T value = *ptr;
    clobber_all_memory();
    return value;
}

template <typename T, typename Value>
TENSIM_API void store_blocking(volatile T* ptr, Value&& val) {
    *ptr = static_cast<T>(val);
    load_blocking(ptr);
}

}  // namespace ckernel
