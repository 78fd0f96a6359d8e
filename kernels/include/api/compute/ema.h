#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void ema_init(uint32_t alpha, uint32_t beta) { TENSIM_CALL(alpha, beta); }
TENSIM_API void ema_clear_previous_output() { TENSIM_CALL(); }
TENSIM_API void ema_tile(uint32_t input_dst_index) { TENSIM_CALL(input_dst_index); }

}  // namespace ckernel
