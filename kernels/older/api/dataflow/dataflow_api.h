#pragma once

#include_next "api/dataflow/dataflow_api.h"

template <typename... Args>
TENSIM_REMOVED("`make_tensor_accessor_tuple(args, first_address)`, which takes the page sizes from `args`")
TENSIM_API
    auto make_tensor_accessor_tuple(const std::tuple<Args...>& args, uint32_t address_index, uint32_t size_index) {
    return std::apply(
        [&](const Args&... one) {
            return std::tuple<decltype(TensorAccessor(one, 0))...>{
                TensorAccessor(one, get_arg_val<uint32_t>(address_index++), kernel_compile_time_args[size_index++])...};
        },
        args);
}

template <bool DRAM>
TENSIM_REMOVED("`noc_async_read(s.get_noc_addr(id, offset), address, size)`")
TENSIM_API void noc_async_read_partial_page(uint32_t id, const InterleavedPow2AddrGenFast<DRAM>& s, uint32_t address,
                                            uint32_t size, uint32_t offset, uint8_t noc = noc_index) {
    noc_async_read_one_packet(s.get_noc_addr(id, offset, noc), address, size, noc);
}

template <bool use_vc>
TENSIM_REMOVED("`noc_async_read_one_packet_set_state`")
TENSIM_API uint32_t noc_async_read_tile_dram_sharded_set_state(uint32_t base, uint32_t page_size, uint32_t bank_id = 0,
                                                               uint32_t vc = 0, uint8_t noc = noc_index) {
    noc_async_read_one_packet_set_state<use_vc>(get_noc_addr_from_bank_id<true>(bank_id, base, noc), page_size, vc,
                                                noc);
    return base;
}

// 0.59 has an unused transaction id where 0.62 has the NOC, so a fourth argument could be either.
TENSIM_REMOVED("`noc_async_read_one_packet_with_state`")
TENSIM_API void noc_async_read_tile_dram_sharded_with_state(uint32_t base, uint32_t offset, uint32_t address) {
    noc_async_read_one_packet_with_state(base + offset, address);
}

template <bool skip_ptr_update = false, typename... Args>
TENSIM_REMOVED("`noc_async_read_one_packet_with_state_with_trid`")
TENSIM_API void noc_async_read_tile_dram_sharded_with_state_with_trid(Args... args) {
    noc_async_read_one_packet_with_state_with_trid<skip_ptr_update>(args...);
}

TENSIM_RENAMED(noc_async_read_tile_dram_sharded_set_trid, noc_async_read_set_trid)

template <bool write_to_stream_reg, bool posted = false, typename... Args>
TENSIM_REMOVED("`noc_inline_dw_write<InlineWriteDst::L1>`")
TENSIM_API void noc_inline_dw_write(Args... args) {
    noc_inline_dw_write<write_to_stream_reg ? InlineWriteDst::REG : InlineWriteDst::L1, posted>(args...);
}
