#pragma once

#include "api/compute/common_globals.h"
#include "api/compute/reconfig_data_format.h"
#include "llk_pack_tile_api.h"

namespace ckernel {

TENSIM_API void pack_init(uint32_t ocb, uint32_t /*call_line*/ = 0) { TENSIM_CALL(ocb); }

template <bool out_of_order_output = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_tile(uint32_t ifrom_dst, uint32_t icb, uint32_t output_tile_index = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ifrom_dst, icb, output_tile_index, out_of_order_output);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_block(uint32_t ifrom_dst, uint32_t icb, uint32_t ntiles) {
    TENSIM_EACH(tile, ntiles) { tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ifrom_dst + tile, icb, 0, false); }
}

// Only Quasar needs this, and on Blackhole it is empty.
TENSIM_API void dummy_pack(uint32_t /*cb_id*/) {}

TENSIM_API void pack_reconfig_l1_acc(uint32_t l1_acc_en) { TENSIM_CALL(l1_acc_en); }
TENSIM_API void pack_relu_config(const ReluConfig& config) { TENSIM_CALL(config.get_mode(), config.get_threshold()); }

}  // namespace ckernel
