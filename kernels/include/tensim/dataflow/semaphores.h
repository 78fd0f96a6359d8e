// Semaphores: words of L1 that other cores set or increment.
#pragma once

#include "tensim/dataflow/transfers.h"

namespace tensim {
inline constexpr uint32_t kSemaphoreBuffer = buffer_flag(write_reg_cmd_buf);
inline constexpr uint32_t kAtomicBuffer = buffer_flag(write_at_cmd_buf);
}  // namespace tensim

template <ProgrammableCoreType type = ProgrammableCoreType::TENSIX>
TENSIM_API uintptr_t get_semaphore(uint32_t semaphore_id) {
    return reinterpret_cast<uintptr_t>(sem_l1_base[0]) + semaphore_id * L1_ALIGNMENT;
}

TENSIM_API void noc_semaphore_wait(volatile uint32_t* sem_addr, uint32_t val) {
    tensim::call(TENSIM_SELF, reinterpret_cast<uintptr_t>(sem_addr), val);
}

TENSIM_API void noc_semaphore_wait_min(volatile uint32_t* sem_addr, uint32_t val) {
    tensim::call(TENSIM_SELF, reinterpret_cast<uintptr_t>(sem_addr), val);
}

TENSIM_API void wait_for_sync_register_value(uintptr_t addr, int32_t val) {
    noc_semaphore_wait(reinterpret_cast<volatile uint32_t*>(addr), val);
}

TENSIM_API void noc_semaphore_set(volatile uint32_t* sem_addr, uint32_t val) {
    tensim::call(TENSIM_SELF, reinterpret_cast<uintptr_t>(sem_addr), val);
}

// Blackhole acknowledges every atomic, so `posted` is ignored there too.
template <bool posted = false>
TENSIM_API void noc_semaphore_inc(uint64_t addr, uint32_t incr, uint8_t noc_id = noc_index,
                                  uint8_t vc = NOC_UNICAST_WRITE_VC) {
    tensim::command(TENSIM_SELF, noc_id, tensim::kAtomicBuffer | tensim::unicast_on(vc), incr, addr, sizeof(uint32_t));
}

template <bool posted = false>
TENSIM_API void noc_semaphore_inc_multicast(uint64_t addr, uint32_t incr, uint32_t num_dests,
                                            uint8_t noc_id = noc_index, uint8_t vc = NOC_MULTICAST_WRITE_VC) {
    tensim::command(TENSIM_SELF, noc_id, tensim::kAtomicBuffer | tensim::multicast_on(vc), incr, addr, sizeof(uint32_t),
                    num_dests);
}

TENSIM_API void noc_semaphore_set_remote(uint32_t src_local_l1_addr, uint64_t dst_noc_addr, uint8_t noc = noc_index) {
    tensim::transfer<tensim::kSemaphoreBuffer>(TENSIM_SELF, noc, src_local_l1_addr, dst_noc_addr, sizeof(uint32_t));
}

TENSIM_API void noc_semaphore_set_multicast(uint32_t src_local_l1_addr, uint64_t dst_noc_addr_multicast,
                                            uint32_t num_dests, bool linked = false, uint8_t noc = noc_index,
                                            uint8_t vc = NOC_MULTICAST_WRITE_VC) {
    tensim::command(TENSIM_SELF, noc, tensim::kSemaphoreBuffer | tensim::multicast_on(vc) | tensim::link_flag(linked),
                    src_local_l1_addr, dst_noc_addr_multicast, sizeof(uint32_t), num_dests);
}

TENSIM_API void noc_semaphore_set_multicast_loopback_src(uint32_t src_local_l1_addr, uint64_t dst_noc_addr_multicast,
                                                         uint32_t num_dests, bool linked = false,
                                                         uint8_t noc = noc_index) {
    tensim::command(TENSIM_SELF, noc, tensim::kSemaphoreBuffer | tensim::abi::kLoopback | tensim::link_flag(linked),
                    src_local_l1_addr, dst_noc_addr_multicast, sizeof(uint32_t), num_dests);
}

// Only an Ethernet core has a heartbeat.
TENSIM_API void RISC_POST_HEARTBEAT(uint32_t& /*heartbeat*/) {}
