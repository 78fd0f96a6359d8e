#pragma once

#include_next "api/compute/pack.h"
#include "tensim/older_llk.h"

namespace ckernel {

TENSIM_UNSCOPED(ReluType, NO_RELU)
TENSIM_UNSCOPED(ReluType, ZERO_RELU)
TENSIM_UNSCOPED(ReluType, MIN_THRESHOLD_RELU)
TENSIM_UNSCOPED(ReluType, MAX_THRESHOLD_RELU)

TENSIM_RENAMED(pack_tile_block, pack_block)
TENSIM_RENAMED(matmul_pack_tile, pack_block)

template <typename Word>
TENSIM_REMOVED("`pack_relu_config(ReluConfig::zero())` and the other forms of `ReluConfig`")
TENSIM_API void pack_relu_config(Word config) {
    pack_relu_config(ReluConfig::from_packed(static_cast<uint32_t>(config)));
}

TENSIM_REMOVED("`pack_rows_to_addr_init`")
TENSIM_API void pack_rows_init(uint32_t num_rows) { tensim::call("pack_rows_to_addr_init"_call, num_rows); }

TENSIM_REMOVED("`pack_rows_to_addr`")
TENSIM_API void pack_rows(uint32_t idst, uint32_t ocb, uint32_t output_index = 0) {
    if (tensim::runs_on(tensim::Processor::Pack)) {
        const LocalCBInterface& fifo = get_local_cb_interface(ocb);
        tensim::call("pack_rows_to_addr"_call, idst, fifo.fifo_wr_ptr + output_index * fifo.fifo_page_size);
    }
}

TENSIM_REMOVED("`pack_rows_to_addr_uninit`")
TENSIM_API void pack_rows_uninit() { tensim::call("pack_rows_to_addr_uninit"_call); }

}  // namespace ckernel
