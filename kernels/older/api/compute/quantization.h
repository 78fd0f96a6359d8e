#pragma once

#include_next "api/compute/quantization.h"

namespace ckernel {

TENSIM_IN_PLACE(quant_tile)
TENSIM_IN_PLACE(requant_tile)
TENSIM_IN_PLACE(dequant_tile)

}  // namespace ckernel
