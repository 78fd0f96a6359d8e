#pragma once

#include "api/compute/cb_api.h"
#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void triangle_solve_tile_init() { TENSIM_CALL(); }

// The math thread reads the triangle from L1, so the unpack thread, which will pop it, waits to hear that it has.
template <DataFormat L_FORMAT = DataFormat::Float32, bool L_NEGATED = false, bool L_CACHED = true,
          bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void triangle_solve_tile(uint32_t cb_l, uint32_t l_tile_idx, uint32_t idst_in, uint32_t idst_out) {
    constexpr bool kFloat32 = L_FORMAT == DataFormat::Float32;
    static_assert(is_fp32_dest_acc_en, "triangle_solve_tile needs fp32_dest_acc_en");
    static_assert(kFloat32 || L_FORMAT == DataFormat::Float16_b, "the triangle is Float32 or Float16_b");
    TENSIM_CALL(idst_in, idst_out, get_tile_address(cb_l, l_tile_idx), kFloat32, L_NEGATED);
    if (tensim::runs_on(tensim::Processor::Math)) {
        mailbox_write(UnpackThreadId, 0);
    } else if (tensim::runs_on(tensim::Processor::Unpack)) {
        mailbox_read(MathThreadId);
    }
}

}  // namespace ckernel
