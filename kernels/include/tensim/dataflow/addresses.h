// NOC addresses of cores, of banks and of interleaved pages.
#pragma once

#include "api/alignment.h"
#include "tensim/core.h"

enum : uint8_t { DM_DEDICATED_NOC, DM_DYNAMIC_NOC };

constexpr uint8_t noc_index = NOC_INDEX;
constexpr uint8_t noc_mode = NOC_MODE;

extern "C" {
extern const uint16_t dram_bank_to_noc_xy[NUM_NOCS][NUM_DRAM_BANKS];
extern const uint16_t l1_bank_to_noc_xy[NUM_NOCS][NUM_L1_BANKS];
}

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

namespace tensim {

template <bool kDram>
TENSIM_API uint64_t interleaved_page_address(uint32_t base, uint32_t page_size, uint32_t page, uint32_t offset,
                                             uint8_t noc) {
    constexpr uint32_t kBanks = kDram ? NUM_DRAM_BANKS : NUM_L1_BANKS;
    const uint32_t stride = align_power_of_2(page_size, kDram ? DRAM_ALIGNMENT : L1_ALIGNMENT);
    return get_noc_addr_from_bank_id<kDram>(page % kBanks, base + page / kBanks * stride + offset, noc);
}

}  // namespace tensim

template <bool DRAM>
struct InterleavedAddrGen {
    static constexpr bool is_dram = DRAM;

    uint32_t bank_base_address;
    const uint32_t page_size;
    const uint32_t aligned_page_size = align_power_of_2(page_size, DRAM ? DRAM_ALIGNMENT : L1_ALIGNMENT);

    TENSIM_API uint64_t get_noc_addr(uint32_t id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return tensim::interleaved_page_address<DRAM>(bank_base_address, page_size, id, offset, noc);
    }
};

template <bool DRAM>
TENSIM_API uint64_t get_noc_addr(uint32_t id, const InterleavedAddrGen<DRAM>& addrgen, uint32_t offset = 0,
                                 uint8_t noc = noc_index) {
    return addrgen.get_noc_addr(id, offset, noc);
}
