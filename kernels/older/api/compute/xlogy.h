#pragma once

#include_next "api/compute/xlogy.h"

namespace ckernel {

TENSIM_IN_PLACE(xlogy_binary_tile)

}  // namespace ckernel
