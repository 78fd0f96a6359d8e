// What every processor knows about its core and its arguments. The loader fills in these variables.
#pragma once

#include "internal/risc_attribs.h"

// Macros, as on the card, where `#if` can see them.
#define NUM_NOCS 2
#define L1_ALIGNMENT 16UL
#define DRAM_ALIGNMENT 64UL
#define MEM_L1_SIZE (1536 * 1024)
#define MEM_ZEROS_BASE 0x34E0
#define MEM_ZEROS_SIZE 512

// Touching these is reported as unmodelled.
#define RISCV_DEBUG_REG_WALL_CLOCK_L 0xFFB121F0
#define RISCV_DEBUG_REG_WALL_CLOCK_H 0xFFB121F8

extern "C" {
extern uint32_t* const rta_l1_base;
extern uint32_t* const crta_l1_base;
extern uint32_t* const sem_l1_base[1];
extern const uint8_t my_x[NUM_NOCS];
extern const uint8_t my_y[NUM_NOCS];
extern const uint8_t my_logical_x_;
extern const uint8_t my_logical_y_;
}

TENSIM_API uint8_t get_absolute_logical_x() { return my_logical_x_; }
TENSIM_API uint8_t get_absolute_logical_y() { return my_logical_y_; }

// These count from the sub-device, and there is only the whole device.
TENSIM_API uint8_t get_relative_logical_x() { return my_logical_x_; }
TENSIM_API uint8_t get_relative_logical_y() { return my_logical_y_; }

namespace tensim {
#if defined(COMPILE_FOR_BRISC) || defined(COMPILE_FOR_NCRISC)
using ArgAddress = uintptr_t;
#else
using ArgAddress = uint32_t;
#endif

template <typename T>
TENSIM_API T load_argument(ArgAddress address) {
    static_assert(sizeof(T) == 4, "a runtime argument has four bytes");
    return __builtin_bit_cast(T, *reinterpret_cast<const uint32_t*>(address));
}
}  // namespace tensim

TENSIM_API tensim::ArgAddress get_arg_addr(int arg_idx) { return reinterpret_cast<uintptr_t>(rta_l1_base + arg_idx); }
TENSIM_API tensim::ArgAddress get_common_arg_addr(int arg_idx) {
    return reinterpret_cast<uintptr_t>(crta_l1_base + arg_idx);
}

template <typename T>
TENSIM_API T get_arg_val(int arg_idx) {
    return tensim::load_argument<T>(get_arg_addr(arg_idx));
}

template <typename T>
TENSIM_API T get_common_arg_val(int arg_idx) {
    return tensim::load_argument<T>(get_common_arg_addr(arg_idx));
}

TENSIM_API void invalidate_l1_cache() { asm volatile("fence" : : : "memory"); }
