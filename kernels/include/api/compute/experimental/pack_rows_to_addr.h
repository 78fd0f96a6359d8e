#pragma once

#include "api/compute/common.h"

namespace ckernel {

// A row is 16 values of DEST, and the address counts units of 16 bytes.
TENSIM_API void pack_rows_to_addr_init(uint32_t num_rows) { TENSIM_CALL(num_rows); }
TENSIM_API void pack_rows_to_addr(uint32_t idst, uint32_t l1_addr) { TENSIM_CALL(idst, l1_addr); }
TENSIM_API void pack_rows_to_addr_uninit() { TENSIM_CALL(); }

}  // namespace ckernel
