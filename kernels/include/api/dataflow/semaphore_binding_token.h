// What `sem::name` is in a Metal 2.0 kernel.
#pragma once

#include <cstdint>

// Blackhole's data movement has only the first.
enum class SemScope : uint8_t { LOCAL_NONATOMIC, DM_LOCAL_CACHED, EXTERNAL, COMPUTE_ATOMIC };

struct SemaphoreBindingToken {
    uint32_t id;
    SemScope scope;
};
