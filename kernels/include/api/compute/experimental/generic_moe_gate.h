#pragma once

#include "api/compute/common.h"
#include "api/compute/compute_kernel_api.h"

namespace ckernel {

TENSIM_API void generic_moe_gate_init(uint32_t icb0, uint32_t icb1) { TENSIM_CALL(icb0, icb1); }

template <bool normalize = false, int num_selected_experts = 8, int num_total_experts = 256, bool zero_tail = false,
          bool full_sort = false, bool generate_indices = true, bool do_extra_scale = false,
          bool is_fp32_dest_acc_en = DST_ACCUM_MODE, bool scores_include_bias = false>
TENSIM_API void generic_moe_gate(uint32_t icb0, uint32_t icb1, uint32_t eps, uint32_t scale, uint32_t extra_scale = 0) {
    TENSIM_CALL(icb0, icb1, normalize, num_selected_experts, num_total_experts, zero_tail, full_sort, generate_indices,
                scores_include_bias, eps, scale, do_extra_scale ? extra_scale : 0x3F800000);
}

}  // namespace ckernel
