#pragma once

#include "api/compute/common_globals.h"
#include "tensim/vector/offered.h"

namespace ckernel {

enum class ReciprocalDestAcc { BF16, FP32 };
enum class ReciprocalApproxMode { Default, Precise, Approximate };

template <ReciprocalDestAcc dest_acc = DST_ACCUM_MODE ? ReciprocalDestAcc::FP32 : ReciprocalDestAcc::BF16,
          ReciprocalApproxMode approximation = ReciprocalApproxMode::Default>
TENSIM_API void recip_tile_init() {
    TENSIM_CALL();
}

template <ReciprocalDestAcc dest_acc = DST_ACCUM_MODE ? ReciprocalDestAcc::FP32 : ReciprocalDestAcc::BF16,
          ReciprocalApproxMode approximation = ReciprocalApproxMode::Default>
TENSIM_API void recip_tile(uint32_t idst, VectorMode vector_mode = VectorMode::RC) {
    TENSIM_CALL(
        idst, dest_acc,
        approximation == ReciprocalApproxMode::Default ? APPROX : approximation == ReciprocalApproxMode::Approximate,
        vector_mode);
}

}  // namespace ckernel
