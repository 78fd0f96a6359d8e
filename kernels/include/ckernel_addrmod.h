// Address modes, which move a thread through DEST after each load or store that names them.
#pragma once

#include "tensim/vector/issue.h"

namespace ckernel {

constexpr uint8_t ADDR_MOD_0 = 0, ADDR_MOD_1 = 1, ADDR_MOD_2 = 2, ADDR_MOD_3 = 3;
constexpr uint8_t ADDR_MOD_4 = 4, ADDR_MOD_5 = 5, ADDR_MOD_6 = 6, ADDR_MOD_7 = 7;

struct addr_mod_t {
    struct addr_mod_src_t {
        uint8_t incr = 0, clr = 0, cr = 0;
    };
    struct addr_mod_dest_t {
        int16_t incr = 0;
        uint8_t clr = 0, cr = 0, c_to_cr = 0;
    };
    struct Counter {
        uint8_t incr = 0, clr = 0;
    };

    TENSIM_API void set(uint8_t mod_index) const {
        tensim::refuse_if((srca.incr | srcb.incr | fidelity.incr | bias.incr) != 0,
                          "an address mode that moves through anything but DEST");
        const uint32_t flags = (dest.cr & 1) | (dest.clr & 1) << 1 | (dest.c_to_cr & 1) << 2;
        tensim::vector::issue_with((dest.incr & 0x3FF) | flags << 10, tensim::vector::Op::AddressMode, mod_index);
    }

    addr_mod_src_t srca{};
    addr_mod_src_t srcb{};
    addr_mod_dest_t dest{};
    Counter fidelity{};
    Counter bias{};
};

}  // namespace ckernel
