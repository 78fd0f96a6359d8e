// What every processor knows about its core and its arguments. The loader fills in these variables.
#pragma once

#include "dev_mem_map.h"
#include "internal/mod_div_lib.h"
#include "internal/risc_attribs.h"
#include "noc/noc_parameters.h"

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
extern const uint8_t tensim_processor;
}

enum class ProgrammableCoreType : uint8_t { TENSIX };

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

enum class Processor : uint8_t { Brisc, Ncrisc, Unpack, Math, Pack };

// A constant, unless the three compute threads share this build.
TENSIM_API bool runs_on(Processor processor) {
#ifdef PROCESSOR_INDEX
    return static_cast<uint8_t>(processor) == PROCESSOR_INDEX;
#else
    return static_cast<uint8_t>(processor) == tensim_processor;
#endif
}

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

// On a card this spins on the wall clock. Here a turn of the loop takes two cycles.
TENSIM_API void riscv_wait(uint32_t cycles) {
    for (uint32_t turns = cycles / 2; turns != 0; --turns) {
        asm volatile("" : "+r"(turns));
    }
}
