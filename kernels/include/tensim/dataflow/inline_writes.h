// Writes of a word that the call itself carries.
#pragma once

#include "tensim/dataflow/transfers.h"

namespace tensim {

template <InlineWriteDst kTarget>
TENSIM_API void refuse_registers() {
    if constexpr (kTarget == InlineWriteDst::REG) {
        unmodelled("an inline write to a hardware register");
    }
}

template <bool kPosted, bool kFlush>
inline constexpr uint32_t kInlineFlags = kPostedFlag<kPosted> | flag_if(!kFlush, abi::kOwnScratch);

}  // namespace tensim

// To L1, tt-metal ignores the byte enables.
template <InlineWriteDst dst_type = InlineWriteDst::DEFAULT, bool posted = false, bool flush = true>
TENSIM_API void noc_inline_dw_write(uint64_t addr, uint32_t val, uint8_t /*be*/ = 0xF, uint8_t noc = noc_index,
                                    uint8_t vc = NOC_UNICAST_WRITE_VC, uint32_t customized_src_addr = 0) {
    tensim::refuse_registers<dst_type>();
    tensim::command(TENSIM_SELF, noc, tensim::kInlineFlags<posted, flush> | tensim::unicast_on(vc), val, addr, 4, 1,
                    customized_src_addr);
}

template <InlineWriteDst dst_type = InlineWriteDst::DEFAULT, bool posted = false, bool flush = true>
TENSIM_API void noc_inline_mcast_dw_write(uint64_t addr, uint32_t val, uint8_t /*be*/ = 0xF, uint8_t noc = noc_index,
                                          uint8_t vc = NOC_MULTICAST_WRITE_VC, uint32_t customized_src_addr = 0,
                                          uint32_t num_dest = 1) {
    tensim::refuse_registers<dst_type>();
    tensim::command(TENSIM_SELF, noc, tensim::kInlineFlags<posted, flush> | tensim::multicast_on(vc), val, addr, 4,
                    num_dest, customized_src_addr);
}

// These two can write only to hardware registers, so each stops the run and says why.
template <bool posted = false, bool set_val = false>
TENSIM_API void noc_inline_dw_write_set_state(uint64_t addr, uint32_t /*val*/ = 0, uint8_t /*be*/ = 0xF,
                                              uint8_t /*cmd_buf*/ = write_at_cmd_buf, uint8_t /*noc*/ = noc_index,
                                              uint8_t /*vc*/ = NOC_UNICAST_WRITE_VC) {
    TENSIM_CALL(addr);
}

template <bool update_addr_lo = false, bool update_counter = true, bool posted = false, bool update_addr_hi = false,
          bool update_val = false, InlineWriteDst dst_type = InlineWriteDst::DEFAULT>
TENSIM_API void noc_inline_dw_write_with_state(uint32_t /*val*/, uint32_t addr = 0,
                                               uint8_t /*cmd_buf*/ = write_at_cmd_buf, uint8_t /*noc*/ = noc_index) {
    TENSIM_CALL(addr);
}
