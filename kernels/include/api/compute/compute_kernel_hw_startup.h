#pragma once

#include "api/compute/common_globals.h"
#include "api/compute/reconfig_data_format.h"
#include "llk_math_common_api.h"
#include "llk_pack_common_api.h"
#include "llk_unpack_common_api.h"

namespace tensim {

// Each thread drains its unit, and none goes on until all have. They tell each other through the mailboxes.
TENSIM_API void meet_other_threads() {
    ckernel::tensix_sync();
    if (runs_on(Processor::Math)) {
        ckernel::mailbox_read(ckernel::UnpackThreadId);
        ckernel::mailbox_read(ckernel::PackThreadId);
        ckernel::mailbox_write(ckernel::UnpackThreadId, 0);
        ckernel::mailbox_write(ckernel::PackThreadId, 0);
    } else {
        ckernel::mailbox_write(ckernel::MathThreadId, 0);
        ckernel::mailbox_read(ckernel::MathThreadId);
    }
}

}  // namespace tensim

namespace ckernel {

template <SrcOrder src_order = SrcOrder::Regular>
TENSIM_API void compute_kernel_hw_startup(uint32_t icb0, uint32_t icb1, uint32_t ocb) {
    constexpr bool kRegular = src_order == SrcOrder::Regular;
    TENSIM_CALL(kRegular ? icb0 : icb1, kRegular ? icb1 : icb0, ocb);
}

TENSIM_API void compute_kernel_hw_startup(uint32_t icb0, uint32_t ocb) { compute_kernel_hw_startup(icb0, icb0, ocb); }

// DEST keeps the width that the kernel was configured with.
TENSIM_API void enable_fp32_dest_acc() {
    tensim::refuse_if(!DST_ACCUM_MODE, "`enable_fp32_dest_acc` in a kernel without fp32_dest_acc_en");
    tensim::meet_other_threads();
}

TENSIM_API void disable_fp32_dest_acc() {
    tensim::refuse_if(DST_ACCUM_MODE, "`disable_fp32_dest_acc` in a kernel with fp32_dest_acc_en");
    tensim::meet_other_threads();
}

template <bool enable>
TENSIM_API void set_fp32_dest_acc() {
    if constexpr (enable != DST_ACCUM_MODE) {
        enable ? enable_fp32_dest_acc() : disable_fp32_dest_acc();
    }
}

template <bool enable>
TENSIM_API void restore_fp32_dest_acc() {
    if constexpr (enable != DST_ACCUM_MODE) {
        DST_ACCUM_MODE ? enable_fp32_dest_acc() : disable_fp32_dest_acc();
    }
}

}  // namespace ckernel
