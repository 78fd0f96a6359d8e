#pragma once

#include "tensim/call.h"

TENSIM_API constexpr uint32_t align_power_of_2(uint32_t addr, uint32_t alignment) {
    return (addr + alignment - 1) & ~(alignment - 1);
}
TENSIM_API constexpr uint32_t align(uint32_t addr, uint32_t alignment) {
    return addr + (alignment - addr % alignment) % alignment;
}
TENSIM_API constexpr bool is_power_of_2(uint32_t n) { return __builtin_popcountl(n) == 1; }
