// NOC addresses of cores and of banks.
#pragma once

#include "api/alignment.h"
#include "tensim/core.h"

enum : uint8_t { DM_DEDICATED_NOC, DM_DYNAMIC_NOC };

enum : uint8_t { NOC_0, NOC_1 };

constexpr uint8_t noc_index = NOC_INDEX;
constexpr uint8_t noc_mode = NOC_MODE;

extern "C" {
extern const uint16_t dram_bank_to_noc_xy[NUM_NOCS][NUM_DRAM_BANKS];
extern const uint16_t l1_bank_to_noc_xy[NUM_NOCS][NUM_L1_BANKS];
}

// On Blackhole no two banks share a node.
inline constexpr int32_t bank_to_dram_offset[NUM_DRAM_BANKS] = {};
inline constexpr int32_t bank_to_l1_offset[NUM_L1_BANKS] = {};

constexpr uint32_t NOC_ADDR_COORD_SHIFT = NOC_ADDR_LOCAL_BITS;

TENSIM_API uint64_t get_noc_addr_helper(uint32_t noc_xy, uint32_t addr) { return uint64_t{noc_xy} << 36 | addr; }

// Workers have the same coordinates on both NOCs.
TENSIM_API uint64_t get_noc_addr(uint32_t noc_x, uint32_t noc_y, uint32_t addr, uint8_t /*noc*/ = noc_index) {
    return get_noc_addr_helper(noc_y << 6 | noc_x, addr);
}

TENSIM_API uint64_t get_noc_addr(uint32_t addr, uint8_t noc = noc_index) {
    return get_noc_addr(my_x[noc], my_y[noc], addr, noc);
}

TENSIM_API uint64_t get_noc_multicast_addr(uint32_t noc_x_start, uint32_t noc_y_start, uint32_t noc_x_end,
                                           uint32_t noc_y_end, uint32_t addr, uint8_t noc = noc_index) {
    return uint64_t{noc_y_start << 6 | noc_x_start} << 48 | get_noc_addr(noc_x_end, noc_y_end, addr, noc);
}

template <bool DRAM>
TENSIM_API uint64_t get_noc_addr_from_bank_id(uint32_t bank_id, uint32_t bank_address_offset, uint8_t noc = noc_index) {
    return get_noc_addr_helper(DRAM ? dram_bank_to_noc_xy[noc][bank_id] : l1_bank_to_noc_xy[noc][bank_id],
                               bank_address_offset);
}

TENSIM_API bool is_l1_address(uint64_t addr) { return static_cast<uint32_t>(addr) < NOC_REG_SPACE_START_ADDR; }

namespace tensim {

TENSIM_API bool is_this_core(uint32_t x, uint32_t y, uint8_t noc) { return x == my_x[noc] && y == my_y[noc]; }
TENSIM_API bool is_on_this_core(uint64_t address, uint8_t noc) {
    return is_this_core(NOC_UNICAST_ADDR_X(address), NOC_UNICAST_ADDR_Y(address), noc);
}

}  // namespace tensim
