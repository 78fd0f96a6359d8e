// Reads, writes and their barriers.
#pragma once

#include "tensim/dataflow/addresses.h"

#define NOC_UNICAST_WRITE_VC 1
#define NOC_MULTICAST_WRITE_VC 4

// Each command buffer remembers its last use, for the calls `with_state`.
constexpr uint32_t write_cmd_buf = 0;
constexpr uint32_t read_cmd_buf = 1;
constexpr uint32_t write_reg_cmd_buf = 2;
constexpr uint32_t write_at_cmd_buf = 3;

constexpr uint32_t BRISC_WR_CMD_BUF = write_cmd_buf;
constexpr uint32_t BRISC_RD_CMD_BUF = read_cmd_buf;
constexpr uint32_t BRISC_WR_REG_CMD_BUF = write_reg_cmd_buf;
constexpr uint32_t BRISC_AT_CMD_BUF = write_at_cmd_buf;
constexpr uint32_t NCRISC_WR_CMD_BUF = write_cmd_buf;
constexpr uint32_t NCRISC_RD_CMD_BUF = read_cmd_buf;
constexpr uint32_t NCRISC_WR_REG_CMD_BUF = write_reg_cmd_buf;
constexpr uint32_t NCRISC_AT_CMD_BUF = write_at_cmd_buf;

namespace tensim {

TENSIM_API constexpr uint32_t flag_if(bool condition, uint32_t flag) { return condition ? flag : 0; }
TENSIM_API constexpr uint32_t buffer_flag(uint32_t buffer) { return buffer << abi::kBufferShift; }
TENSIM_API constexpr uint32_t link_flag(bool linked) { return flag_if(linked, abi::kLinked); }

inline constexpr uint32_t kReadBuffer = buffer_flag(read_cmd_buf);

template <typename... Rest>
TENSIM_API void command(Call id, uint8_t noc, uint32_t flags, uint32_t local, uint64_t remote, Rest... rest) {
    call(id, noc, flags, local, static_cast<uint32_t>(remote), static_cast<uint32_t>(remote >> 32), rest...);
}

template <uint32_t kFlags, typename... Rest>
TENSIM_API void transfer(Call id, uint8_t noc, uint32_t local, uint64_t remote, Rest... rest) {
    command(id, noc, kFlags, local, remote, rest...);
}

TENSIM_API constexpr uint32_t unicast_on(uint32_t vc) {
    return (vc ^ abi::kUnicastChannel) << abi::kChannelShift & abi::kChannelMask;
}

TENSIM_API constexpr uint32_t multicast_on(uint32_t vc) {
    return unicast_on(vc ^ abi::kMulticastChannel ^ abi::kUnicastChannel);
}

template <uint32_t kMaxPageSize>
inline constexpr uint32_t kSizeFlag = flag_if(kMaxPageSize <= NOC_MAX_BURST_SIZE, abi::kOnePacket);

template <bool kPosted>
inline constexpr uint32_t kPostedFlag = flag_if(kPosted, abi::kPosted);

template <bool kCounted>
inline constexpr uint32_t kCountFlag = flag_if(!kCounted, abi::kUncounted);

}  // namespace tensim

template <uint32_t max_page_size = NOC_MAX_BURST_SIZE + 1, bool enable_noc_tracing = true>
TENSIM_API void noc_async_read(uint64_t src_noc_addr, uint32_t dst_local_l1_addr, uint32_t size,
                               uint8_t noc = noc_index, uint32_t /*vc*/ = NOC_UNICAST_WRITE_VC) {
    tensim::transfer<tensim::kReadBuffer | tensim::kSizeFlag<max_page_size>>(TENSIM_SELF, noc, dst_local_l1_addr,
                                                                             src_noc_addr, size);
}

template <bool enable_noc_tracing = true>
TENSIM_API void noc_async_read_one_packet(uint64_t src_noc_addr, uint32_t dst_local_l1_addr, uint32_t size,
                                          uint8_t noc = noc_index, uint32_t /*vc*/ = NOC_UNICAST_WRITE_VC) {
    tensim::transfer<tensim::kReadBuffer | tensim::abi::kOnePacket>(TENSIM_SELF, noc, dst_local_l1_addr, src_noc_addr,
                                                                    size);
}

TENSIM_API void noc_async_read_set_state(uint64_t src_noc_addr, uint8_t noc = noc_index) {
    tensim::transfer<tensim::kReadBuffer>(TENSIM_SELF, noc, 0, src_noc_addr, 0);
}

template <bool use_vc = false>
TENSIM_API void noc_async_read_one_packet_set_state(uint64_t src_noc_addr, uint32_t size, uint32_t /*vc*/ = 0,
                                                    uint8_t noc = noc_index) {
    tensim::transfer<tensim::kReadBuffer | tensim::abi::kOnePacket>(TENSIM_SELF, noc, 0, src_noc_addr, size);
}

template <bool inc_num_issued = true, bool skip_cmdbuf_chk = false>
TENSIM_API void noc_async_read_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr, uint32_t size,
                                          uint8_t noc = noc_index) {
    tensim::call(TENSIM_SELF, noc, tensim::kReadBuffer | tensim::kCountFlag<inc_num_issued>, dst_local_l1_addr,
                 src_local_l1_addr, size);
}

template <bool inc_num_issued = true, bool use_vc = false>
TENSIM_API void noc_async_read_one_packet_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr,
                                                     uint32_t /*vc*/ = 0, uint8_t noc = noc_index) {
    tensim::call(TENSIM_SELF, noc, tensim::kReadBuffer | tensim::abi::kOnePacket | tensim::kCountFlag<inc_num_issued>,
                 dst_local_l1_addr, src_local_l1_addr);
}

TENSIM_API void noc_async_read_inc_num_issued(uint32_t num_issued_reads_inc, uint8_t noc = noc_index) {
    tensim::call(TENSIM_SELF, noc, num_issued_reads_inc);
}

template <uint32_t max_page_size = NOC_MAX_BURST_SIZE + 1, bool enable_noc_tracing = true, bool posted = false>
TENSIM_API void noc_async_write(uint32_t src_local_l1_addr, uint64_t dst_noc_addr, uint32_t size,
                                uint8_t noc = noc_index, uint32_t vc = NOC_UNICAST_WRITE_VC) {
    tensim::command(TENSIM_SELF, noc,
                    tensim::kSizeFlag<max_page_size> | tensim::kPostedFlag<posted> | tensim::unicast_on(vc),
                    src_local_l1_addr, dst_noc_addr, size);
}

template <bool enable_noc_tracing = true, bool posted = false>
TENSIM_API void noc_async_write_one_packet(uint32_t src_local_l1_addr, uint64_t dst_noc_addr, uint32_t size,
                                           uint8_t noc = noc_index, uint32_t vc = NOC_UNICAST_WRITE_VC) {
    tensim::command(TENSIM_SELF, noc, tensim::abi::kOnePacket | tensim::kPostedFlag<posted> | tensim::unicast_on(vc),
                    src_local_l1_addr, dst_noc_addr, size);
}

template <bool posted = false>
TENSIM_API void noc_async_write_set_state(uint64_t dst_noc_addr, uint8_t noc = noc_index,
                                          uint8_t vc = NOC_UNICAST_WRITE_VC) {
    tensim::command(TENSIM_SELF, noc, tensim::kPostedFlag<posted> | tensim::unicast_on(vc), 0, dst_noc_addr, 0);
}

template <bool posted = false>
TENSIM_API void noc_async_write_one_packet_set_state(uint64_t dst_noc_addr, uint32_t size, uint8_t noc = noc_index,
                                                     uint8_t vc = NOC_UNICAST_WRITE_VC) {
    tensim::command(TENSIM_SELF, noc, tensim::abi::kOnePacket | tensim::kPostedFlag<posted> | tensim::unicast_on(vc), 0,
                    dst_noc_addr, size);
}

template <bool posted = false, bool update_counter = true, bool skip_cmdbuf_chk = false>
TENSIM_API void noc_async_write_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr, uint32_t size,
                                           uint8_t noc = noc_index) {
    tensim::call(TENSIM_SELF, noc, tensim::kPostedFlag<posted> | tensim::kCountFlag<update_counter>, src_local_l1_addr,
                 dst_local_l1_addr, size);
}

template <bool posted = false>
TENSIM_API void noc_async_write_one_packet_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr,
                                                      uint8_t noc = noc_index) {
    tensim::call(TENSIM_SELF, noc, tensim::abi::kOnePacket | tensim::kPostedFlag<posted>, src_local_l1_addr,
                 dst_local_l1_addr);
}

template <uint32_t max_page_size = NOC_MAX_BURST_SIZE + 1>
TENSIM_API void noc_async_write_multicast(uint32_t src_local_l1_addr, uint64_t dst_noc_addr_multicast, uint32_t size,
                                          uint32_t num_dests, bool linked = false, uint8_t noc = noc_index,
                                          uint8_t vc = NOC_MULTICAST_WRITE_VC) {
    tensim::command(TENSIM_SELF, noc,
                    tensim::kSizeFlag<max_page_size> | tensim::multicast_on(vc) | tensim::link_flag(linked),
                    src_local_l1_addr, dst_noc_addr_multicast, size, num_dests);
}

template <bool enable_noc_tracing = true>
TENSIM_API void noc_async_write_multicast_one_packet(uint32_t src_local_l1_addr, uint64_t dst_noc_addr_multicast,
                                                     uint32_t size, uint32_t num_dests, bool linked = false,
                                                     uint8_t noc = noc_index) {
    noc_async_write_multicast<NOC_MAX_BURST_SIZE>(src_local_l1_addr, dst_noc_addr_multicast, size, num_dests, linked,
                                                  noc);
}

TENSIM_API void noc_async_write_multicast_loopback_src(uint32_t src_local_l1_addr, uint64_t dst_noc_addr_multicast,
                                                       uint32_t size, uint32_t num_dests, bool linked = false,
                                                       uint8_t noc = noc_index) {
    tensim::command(TENSIM_SELF, noc, tensim::abi::kLoopback | tensim::link_flag(linked), src_local_l1_addr,
                    dst_noc_addr_multicast, size, num_dests);
}

TENSIM_API void noc_async_read_barrier(uint8_t noc = noc_index) { tensim::call(TENSIM_SELF, noc); }
TENSIM_API void noc_async_write_barrier(uint8_t noc = noc_index) { tensim::call(TENSIM_SELF, noc); }
TENSIM_API void noc_async_writes_flushed(uint8_t noc = noc_index) { tensim::call(TENSIM_SELF, noc); }
TENSIM_API void noc_async_posted_writes_flushed(uint8_t noc = noc_index) { tensim::call(TENSIM_SELF, noc); }
TENSIM_API void noc_async_atomic_barrier(uint8_t noc = noc_index) { tensim::call(TENSIM_SELF, noc); }
TENSIM_API void noc_async_full_barrier(uint8_t noc = noc_index) { tensim::call(TENSIM_SELF, noc); }

// Whether the matching barrier would return at once.
TENSIM_API bool ncrisc_noc_reads_flushed(uint32_t noc) { return tensim::query(TENSIM_SELF, noc, 0) != 0; }
TENSIM_API bool ncrisc_noc_nonposted_writes_flushed(uint32_t noc) { return tensim::query(TENSIM_SELF, noc, 0) != 0; }
TENSIM_API bool ncrisc_noc_nonposted_writes_sent(uint32_t noc) { return tensim::query(TENSIM_SELF, noc, 0) != 0; }
TENSIM_API bool ncrisc_noc_posted_writes_sent(uint32_t noc) { return tensim::query(TENSIM_SELF, noc, 0) != 0; }
TENSIM_API bool ncrisc_noc_nonposted_atomics_flushed(uint32_t noc) { return tensim::query(TENSIM_SELF, noc, 0) != 0; }
