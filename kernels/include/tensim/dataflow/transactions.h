// Transaction ids. A command buffer tags each of its transfers with the id that it was last given.
#pragma once

#include "tensim/dataflow/transfers.h"

#define NOC_CLEAR_OUTSTANDING_REQ_MASK 0xFFFFULL

namespace tensim {

TENSIM_API void tag_writes(uint8_t noc, uint8_t buffer, uint32_t trid) {
    call("noc_async_write_set_trid"_call, noc, buffer_flag(buffer), trid);
}

}  // namespace tensim

TENSIM_API void noc_async_read_set_trid(uint32_t trid = 0, uint8_t noc = noc_index) {
    TENSIM_CALL(noc, tensim::kReadBuffer, trid);
}
TENSIM_API void noc_async_write_set_trid(uint32_t trid = 0, uint8_t noc = noc_index) {
    tensim::tag_writes(noc, write_cmd_buf, trid);
}

// On the card too, `trid` only throttles this read. Its tag is the one from `noc_async_read_set_trid`.
template <bool skip_ptr_update = false, bool skip_cmdbuf_chk = false>
TENSIM_API void noc_async_read_one_packet_with_state_with_trid(uint32_t src_base_addr, uint32_t src_addr,
                                                               uint32_t dest_addr, uint32_t /*trid*/ = 0,
                                                               uint8_t noc = noc_index) {
    TENSIM_CALL(noc, tensim::kReadBuffer | tensim::abi::kOnePacket | tensim::kCountFlag<!skip_ptr_update>, dest_addr,
                src_base_addr + src_addr);
}

template <bool update_counter = true, bool posted = false>
TENSIM_API void noc_async_write_one_packet_with_trid(uint32_t src_local_l1_addr, uint64_t dst_noc_addr, uint32_t size,
                                                     uint32_t trid, uint8_t cmd_buf = write_cmd_buf,
                                                     uint8_t noc = noc_index, uint8_t vc = NOC_UNICAST_WRITE_VC) {
    constexpr uint32_t kFlags =
        tensim::abi::kOnePacket | tensim::kPostedFlag<posted> | tensim::kCountFlag<update_counter>;
    tensim::tag_writes(noc, cmd_buf, trid);
    tensim::command(TENSIM_SELF, noc, kFlags | tensim::buffer_flag(cmd_buf) | tensim::unicast_on(vc), src_local_l1_addr,
                    dst_noc_addr, size);
}

template <bool posted = false>
TENSIM_API void noc_async_write_one_packet_with_trid_set_state(uint64_t dst_noc_addr, uint8_t cmd_buf = write_cmd_buf,
                                                               uint8_t noc = noc_index,
                                                               uint8_t vc = NOC_UNICAST_WRITE_VC) {
    tensim::command(TENSIM_SELF, noc,
                    tensim::kPostedFlag<posted> | tensim::buffer_flag(cmd_buf) | tensim::unicast_on(vc), 0,
                    dst_noc_addr, 0);
}

// tt-metal counts this write whatever `update_counter` says.
template <bool update_counter = true, bool posted = false>
TENSIM_API void noc_async_write_one_packet_with_trid_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr,
                                                                uint32_t size, uint32_t trid,
                                                                uint8_t cmd_buf = write_cmd_buf,
                                                                uint8_t noc = noc_index) {
    tensim::tag_writes(noc, cmd_buf, trid);
    TENSIM_CALL(noc, tensim::kPostedFlag<posted> | tensim::buffer_flag(cmd_buf), src_local_l1_addr, dst_local_l1_addr,
                size);
}

TENSIM_API void noc_async_read_barrier_with_trid(uint32_t trid, uint8_t noc = noc_index) { TENSIM_CALL(noc, trid); }
TENSIM_API void noc_async_write_barrier_with_trid(uint32_t trid, uint8_t noc = noc_index) { TENSIM_CALL(noc, trid); }
TENSIM_API void noc_async_write_flushed_with_trid(uint32_t trid, uint8_t noc = noc_index) { TENSIM_CALL(noc, trid); }

TENSIM_API void reset_noc_trid_barrier_counter(uint32_t id_mask = NOC_CLEAR_OUTSTANDING_REQ_MASK,
                                               uint32_t noc = noc_index) {
    TENSIM_CALL(noc, id_mask);
}

TENSIM_API bool ncrisc_noc_read_with_transaction_id_flushed(uint32_t noc, uint32_t trid) {
    return tensim::query(TENSIM_SELF, noc, trid) != 0;
}
TENSIM_API bool ncrisc_noc_nonposted_write_with_transaction_id_flushed(uint32_t noc, uint32_t trid) {
    return tensim::query(TENSIM_SELF, noc, trid) != 0;
}
TENSIM_API bool ncrisc_noc_nonposted_write_with_transaction_id_sent(uint32_t noc, uint32_t trid) {
    return tensim::query(TENSIM_SELF, noc, trid) != 0;
}
