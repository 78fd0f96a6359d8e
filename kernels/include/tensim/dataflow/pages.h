// Reads and writes of a tensor's pages and shards.
#pragma once

#include "internal/dataflow/dataflow_api_addrgen.h"
#include "tensim/dataflow/transfers.h"

namespace tensim {

template <typename AddrGen>
TENSIM_API uint32_t page_bytes(const AddrGen& addrgen) {
    if constexpr (has_get_aligned_page_size_v<AddrGen>) {
        return addrgen.get_aligned_page_size();
    } else if constexpr (has_page_size_v<AddrGen>) {
        return addrgen.page_size;
    } else {
        return 1UL << addrgen.log_base_2_of_page_size;
    }
}

}  // namespace tensim

template <typename AddrGen, bool enable_noc_tracing = true>
TENSIM_API void noc_async_read_page(uint32_t id, const AddrGen& addrgen, uint32_t dst_local_l1_addr,
                                    uint32_t offset = 0, uint8_t noc = noc_index) {
    tensim::transfer<tensim::kReadBuffer>(TENSIM_SELF, noc, dst_local_l1_addr, addrgen.get_noc_addr(id, offset, noc),
                                          tensim::page_bytes(addrgen));
}

template <typename AddrGen, bool enable_noc_tracing = true, bool posted = false>
TENSIM_API void noc_async_write_page(uint32_t id, const AddrGen& addrgen, uint32_t src_local_l1_addr, uint32_t size = 0,
                                     uint32_t offset = 0, uint8_t noc = noc_index) {
    tensim::transfer<tensim::kPostedFlag<posted>>(TENSIM_SELF, noc, src_local_l1_addr,
                                                  addrgen.get_noc_addr(id, offset, noc),
                                                  size != 0 ? size : tensim::page_bytes(addrgen));
}

template <typename AddrGen>
TENSIM_DEPRECATED_IN_OLDER("`noc_async_read_page`")
TENSIM_API void noc_async_read_tile(uint32_t id, const AddrGen& addrgen, uint32_t dst_local_l1_addr,
                                    uint32_t offset = 0, uint8_t noc = noc_index) {
    noc_async_read_page(id, addrgen, dst_local_l1_addr, offset, noc);
}

template <typename AddrGen>
TENSIM_DEPRECATED_IN_OLDER("`noc_async_write_page`")
TENSIM_API void noc_async_write_tile(uint32_t id, const AddrGen& addrgen, uint32_t src_local_l1_addr,
                                     uint8_t noc = noc_index) {
    noc_async_write_page(id, addrgen, src_local_l1_addr, 0, 0, noc);
}

// Older kernels name the kind of memory, which the generator knows anyway.
template <bool DRAM, uint32_t tile_hw = 1024, typename... Args>
TENSIM_DEPRECATED_IN_OLDER("`noc_async_read_page`")
TENSIM_API void noc_async_read_tile(const Args&... args) {
    noc_async_read_page(args...);
}

template <bool DRAM, uint32_t tile_hw = 1024, typename... Args>
TENSIM_DEPRECATED_IN_OLDER("`noc_async_write_page`")
TENSIM_API void noc_async_write_tile(const Args&... args) {
    noc_async_write_tile(args...);
}

template <bool DRAM, typename... Args>
TENSIM_API void noc_async_read_page(const Args&... args) {
    noc_async_read_page(args...);
}

template <bool DRAM, typename... Args>
TENSIM_API void noc_async_write_page(const Args&... args) {
    noc_async_write_page(args...);
}

template <typename DSpec>
struct TensorAccessor;

template <typename DSpec>
TENSIM_API void noc_async_read_shard(uint32_t shard_id, const TensorAccessor<DSpec>& s, uint32_t dst_local_l1_addr,
                                     uint8_t noc = noc_index) {
    tensim::transfer<tensim::kReadBuffer>(TENSIM_SELF, noc, dst_local_l1_addr, s.get_shard_noc_addr(shard_id, 0, noc),
                                          s.dspec().shard_volume() * s.get_aligned_page_size());
}

template <typename DSpec, bool posted = false>
TENSIM_API void noc_async_write_shard(uint32_t shard_id, const TensorAccessor<DSpec>& s, uint32_t src_local_l1_addr,
                                      uint8_t noc = noc_index) {
    tensim::transfer<tensim::kPostedFlag<posted>>(TENSIM_SELF, noc, src_local_l1_addr,
                                                  s.get_shard_noc_addr(shard_id, 0, noc),
                                                  s.dspec().shard_volume() * s.get_aligned_page_size());
}
