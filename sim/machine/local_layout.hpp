// Where the firmware's variables lie in a processor's local memory. The linker and the loader both read this.
//
// From the base up: the kernel's globals, its stack, the bank tables, the CB interfaces, and the core's own facts.
// The math thread has no CB interfaces, so one build serves all three threads and math still gets its larger stack.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/include/tensim/abi.h"
#include "sim/arch/grid.hpp"
#include "sim/arch/p150.hpp"

namespace tensim {

struct CoreFacts {
    uint32_t rta_l1_base;
    uint32_t crta_l1_base;
    uint32_t sem_l1_base;
    std::array<uint8_t, p150::kNocCount> my_x;
    std::array<uint8_t, p150::kNocCount> my_y;
    uint8_t logical_x;
    uint8_t logical_y;
    Risc processor;
};

// The compute threads count the addresses in a CB interface in units of 16 bytes.
constexpr unsigned cb_address_shift(Risc risc) { return is_compute(risc) ? 4 : 0; }

// Addresses, as the processor sees them.
struct LocalLayout {
    uint32_t core_facts = 0;
    uint32_t cb_interface = 0;
    uint32_t dram_bank_to_noc_xy = 0;
    uint32_t l1_bank_to_noc_xy = 0;
    uint32_t stack_top = 0;

    // For globals and the stack.
    [[nodiscard]] uint32_t room() const { return stack_top - p150::kLocalMemoryBase; }
};

inline LocalLayout local_layout(Risc risc, const Grid& grid) {
    constexpr uint32_t kStackAlignment = 16;
    constexpr uint32_t kBytesPerBank = p150::kNocCount * sizeof(uint16_t);
    LocalLayout layout;
    layout.core_facts = p150::kLocalMemoryBase + p150::local_memory_bytes(risc) - uint32_t{sizeof(CoreFacts)};
    layout.cb_interface = layout.core_facts - p150::kCbCount * uint32_t{sizeof(abi::CbInterface)};
    layout.dram_bank_to_noc_xy = layout.cb_interface - p150::kDramBanks * kBytesPerBank;
    layout.l1_bank_to_noc_xy = layout.dram_bank_to_noc_xy - grid.cores() * kBytesPerBank;
    const uint32_t compute_top = risc == Risc::Math ? layout.core_facts : layout.cb_interface;
    layout.stack_top = (is_compute(risc) ? compute_top : layout.l1_bank_to_noc_xy) & ~(kStackAlignment - 1);
    return layout;
}

}  // namespace tensim
