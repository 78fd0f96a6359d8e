// The few calls below dataflow_api.h that production kernels make.
#pragma once

#include "tensim/dataflow/transactions.h"

// A command buffer's control word.
#define NOC_CTRL 0xFFB2001C
#define NOC_CMD_CPY 0
#define NOC_CMD_RD 0
#define NOC_CMD_RESP_MARKED 0x10
#define NOC_CMD_VC_STATIC 0x80
#define NOC_CMD_STATIC_VC(vc) ((vc) << 13)

// Only a change of the read buffer's virtual channel is modelled, which has no effect here.
TENSIM_API void NOC_CMD_BUF_WRITE_REG(uint32_t /*noc*/, uint32_t buf, uint32_t addr, uint32_t val) {
    constexpr uint32_t kChannel = NOC_CMD_VC_STATIC | NOC_CMD_STATIC_VC(7);
    if (buf != read_cmd_buf || addr != NOC_CTRL || (val & ~kChannel) != NOC_CMD_RESP_MARKED) {
        tensim::unmodelled("`NOC_CMD_BUF_WRITE_REG` for anything but the virtual channel of reads");
    }
}

// It is the only way to post a multicast.
template <uint8_t mode = DM_DEDICATED_NOC, bool use_trid = false, bool one_packet = false>
TENSIM_API void ncrisc_noc_fast_write_any_len(uint32_t noc, uint32_t cmd_buf, uint32_t src_addr, uint64_t dest_addr,
                                              uint32_t len_bytes, uint32_t /*vc*/, bool mcast, bool linked,
                                              uint32_t num_dests, bool /*multicast_path_reserve*/, bool posted = false,
                                              uint32_t trid = 0) {
    using namespace tensim;
    if constexpr (use_trid) {
        tag_writes(noc, cmd_buf, trid);
    }
    const uint32_t flags = buffer_flag(cmd_buf) | flag_if(posted, abi::kPosted) | flag_if(one_packet, abi::kOnePacket);
    if (mcast) {
        command("noc_async_write_multicast"_call, noc, flags | link_flag(linked), src_addr, dest_addr, len_bytes,
                num_dests);
    } else if (num_dests == 1 || posted) {
        command("noc_async_write"_call, noc, flags, src_addr, dest_addr, len_bytes);
    } else {
        unmodelled("`ncrisc_noc_fast_write_any_len` to one core with a `num_dests` other than 1");
    }
}
